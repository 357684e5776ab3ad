sources += files(
  'budget_file.c',
  'lanes.c',
  'steps.c',
  'suite.c',
  'values.c',
  'yaml.c',
)
