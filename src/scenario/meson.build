sources += files(
  'runner.c',
)
