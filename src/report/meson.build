sources += files(
  'compare_text.c',
  'findings.c',
  'json.c',
  'terminal.c',
  'text_table.c',
)
