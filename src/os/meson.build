sources += files(
  'civetweb.c',
  'files.c',
  'interrupt.c',
  'lazy_library.c',
  'loop.c',
  'process.c',
  'stream.c',
)
sources += files(host_machine.system() == 'windows' ? 'platform_windows.c' : 'platform_unix.c')
