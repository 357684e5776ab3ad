names = ['redaction', 'cross_checks']
