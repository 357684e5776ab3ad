names = ['parsers']
