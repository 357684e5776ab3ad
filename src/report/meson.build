sources += files(
  'json.c',
  'terminal.c',
  'text_table.c',
)
