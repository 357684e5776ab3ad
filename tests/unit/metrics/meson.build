names = ['change', 'frames', 'series']
helpers = files('made_run.c')
