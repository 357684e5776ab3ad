sources += files(
  'alloc.c',
  'base64.c',
  'buffer.c',
  'error.c',
  'escape.c',
  'file.c',
  'json_writer.c',
  'map.c',
  'nearest.c',
  'sorted.c',
  'text.c',
  'time.c',
)
