sources += files(
  'decoder.c',
  'encode.c',
  'reader.c',
  'schema.c',
  'writer.c',
)
