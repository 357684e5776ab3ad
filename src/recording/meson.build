sources += files(
  'decoder.c',
  'encode.c',
  'schema.c',
  'writer.c',
)
