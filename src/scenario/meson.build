sources += files(
  'position.c',
  'runner.c',
)
