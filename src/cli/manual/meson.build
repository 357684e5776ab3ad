sources += files(
  'bash.c',
  'fish.c',
  'man.c',
  'markdown.c',
  'metric_keys.c',
  'parts.c',
  'powershell.c',
  'zsh.c',
)
