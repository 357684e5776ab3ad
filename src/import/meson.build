sources += files(
  'app_filter.c',
  'dump_run.c',
  'hwui.c',
  'import.c',
  'kinds.c',
  'launches.c',
  'polls.c',
  'readings.c',
  'saved_text.c',
)
