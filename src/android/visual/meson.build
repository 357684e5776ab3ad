sources += files(
  'capture.c',
  'feed.c',
  'images.c',
  'injection.c',
  'launch.c',
  'launcher.c',
  'recorder.c',
  'respond.c',
  'start.c',
  'stopwatch.c',
)
