fuzz_targets = agent_logic + files('agent.c', 'dumps.c', 'files.c', 'replies.c', 'support.c')

# Only tests/fuzz/run builds this, with clang.
executable(
  'fuzzer',
  ['libfuzzer.c', fuzz_targets],
  dependencies: core,
  link_args: '-fsanitize=fuzzer',
  build_by_default: false,
)
