names = ['binaries']
# The agent's own code is for Linux alone.
if host_machine.system() == 'linux'
  names += ['identity', 'load', 'log_rules', 'outbox', 'pattern', 'tracker', 'wire']
  helpers = agent_logic
endif
