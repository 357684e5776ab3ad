sources += files('bash.c', 'fish.c', 'man.c', 'markdown.c', 'parts.c', 'powershell.c', 'zsh.c')
