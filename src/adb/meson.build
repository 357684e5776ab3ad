sources += files('adb.c', 'choose.c', 'replies.c', 'server.c', 'sync.c')
