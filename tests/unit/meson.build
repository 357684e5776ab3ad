cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

# Each folder sets `names`, for its NAME_test.c files, and `helpers`, which all of them link.
foreach folder : [
  'base',
  'os',
  'recording',
  'dumps',
  'agent',
  'adb',
  'video',
  'android',
  'visual',
  'web',
  'doctor',
  'metrics',
  'report',
  'suite',
  'fuzz',
]
  helpers = []
  subdir(folder)
  foreach name : names
    program = executable(
      folder + '-' + name,
      [folder / name + '_test.c', 'support.c', helpers],
      c_args: '-DSM_SOURCE_ROOT="@0@"'.format(meson.project_source_root().replace('\\', '/')),
      dependencies: [core, cmocka],
      build_by_default: false,
    )
    test(folder + '-' + name, program, suite: folder, timeout: 300)
  endforeach
endforeach
