sources += files(
  'append.c',
  'decoder.c',
  'encode.c',
  'reader.c',
  'schema.c',
  'writer.c',
)
