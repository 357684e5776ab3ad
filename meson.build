project(
  'silkmeter',
  'c',
  version: '0.1.0',
  license: 'Apache-2.0',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
node = find_program('node', native: true)
embed = [node, files('scripts/embed.mjs')]

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DSM_VERSION="@0@"'.format(meson.project_version()),
  '-DSM_LAZY_LIBRARIES=@0@'.format(get_option('lazy_libraries').to_int()),
  cc.get_supported_arguments(
    '-Wshadow',
    '-Wvla',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wstrict-prototypes',
    '-Wno-format-nonliteral',
    '-Wno-format-truncation',
    '-Wno-missing-field-initializers',
  ),
  language: 'c',
)

libraries = [
  dependency('libuv'),
  dependency('yajl'),
  dependency('yaml-0.1'),
  dependency('zlib'),
  dependency('threads'),
  cc.find_library('m', required: false),
]

# Loaded on first use (src/os/lazy_library.h), unless the build links them in.
civetweb = dependency('civetweb', required: false)
heavy_libraries = [
  dependency('libavformat'),
  dependency('libavcodec'),
  dependency('libavutil'),
  dependency('libswscale'),
  dependency('libcurl'),
  civetweb.found() ? civetweb : cc.find_library('civetweb'),
]
foreach library : heavy_libraries
  if get_option('lazy_libraries')
    libraries += library.partial_dependency(compile_args: true, includes: true)
  else
    libraries += library
  endif
endforeach

# Each folder adds its files to `sources`.
sources = []
foreach folder : [
  'base',
  'os',
  'recording',
  'dumps',
  'agent',
  'adb',
  'video',
  'scenario',
  'android',
  'android/visual',
  'web',
  'import',
  'doctor',
  'metrics',
  'report',
  'suite',
  'cli',
]
  subdir('src' / folder)
endforeach

includes = include_directories('src')
core = declare_dependency(
  link_with: static_library('core', sources, include_directories: includes, dependencies: libraries),
  include_directories: includes,
  dependencies: libraries,
)

executable('silkmeter', 'src/cli/main.c', dependencies: core, install: true)

subdir('tests/fuzz')
subdir('tests/unit')
