# The agent is no part of the host's program: it is built for each ABI, and embedded as bytes.

# What needs no phone, for the unit tests too.
agent_logic = files(
  'binder/wire.c',
  'device/load.c',
  'frames/candidates.c',
  'frames/tracker.c',
  'kernel.c',
  'logs/pattern.c',
  'logs/pattern_search.c',
  'logs/reader.c',
  'logs/rules.c',
  'options.c',
  'outbox.c',
  'processes/identity.c',
)

agent_sources = agent_logic + dumps_sources + files(
  '../base/alloc.c',
  '../base/buffer.c',
  '../base/error.c',
  '../base/escape.c',
  '../base/json_writer.c',
  '../base/map.c',
  '../base/sorted.c',
  '../base/text.c',
  '../base/time.c',
  '../recording/encode.c',
  '../recording/schema.c',
  'agent.c',
  'app.c',
  'binder/client.c',
  'device/battery.c',
  'device/cores.c',
  'device/gpu.c',
  'device/interfaces.c',
  'device/thermal.c',
  'device/traffic.c',
  'frames/frames.c',
  'frames/hwui.c',
  'frames/presence.c',
  'frames/timestats.c',
  'logs/logs.c',
  'main.c',
  'processes/cpu.c',
  'processes/family.c',
  'processes/finder.c',
  'processes/memory.c',
  'processes/threads.c',
  'record.c',
  'server.c',
  'services.c',
  'stopwatch/line.c',
  'stopwatch/modes.c',
  'stopwatch/programs.c',
  'stopwatch/touch.c',
  'worker.c',
)

agent_compiler = 'clang'
if get_option('agents') == '' and (get_option('zig') or not find_program('apt-get', native: true, required: false).found())
  zig = find_program('zig', native: true, required: false)
  assert(
    zig.found(),
    'Outside Debian and Ubuntu the agents need zig: install it, or pass -Dagents=FOLDER.',
  )
  agent_compiler = zig.full_path()
endif

foreach arch : ['arm64', 'armv7', 'x86_64', 'x86']
  name = 'agent-' + arch
  if get_option('agents') != ''
    program = files(get_option('agents') / name)
  else
    program = custom_target(
      name,
      input: agent_sources,
      output: name,
      depfile: name + '.d',
      depend_files: 'build',
      command: [
        find_program('bash', native: true),
        files('build'),
        arch,
        '@OUTPUT@',
        meson.project_version(),
        agent_compiler,
        '@INPUT@',
      ],
    )
  endif
  sources += custom_target(
    name + '.c',
    input: program,
    output: name + '.c',
    command: [embed, 'sm_agent_' + arch, '@INPUT@', '@OUTPUT@'],
  )
endforeach

sources += files('binaries.c')
