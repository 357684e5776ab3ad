fps: { min: 55 }
big_jank: { max: 0 }
scenes:
  scroll:
    frame_time_p99_ms: { max: 34 }
