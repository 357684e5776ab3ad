sources += files(
  'civetweb.c',
  'files.c',
  'interrupt.c',
  'lazy_library.c',
  'loop.c',
  'process.c',
  'stream.c',
)
if host_machine.system() == 'windows'
  sources += files('platform_windows.c', 'spawn_windows.c')
else
  sources += files('platform_unix.c')
endif
