names = ['sorted', 'text']
