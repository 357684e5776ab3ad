names = ['text', 'trace_import', 'trace_proto']
helpers = files('imported.c')
