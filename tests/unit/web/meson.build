names = ['trace_import']
helpers = files('imported.c')
