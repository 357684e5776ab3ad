sources += files(
  'position.c',
  'runner.c',
  'secrets.c',
)
