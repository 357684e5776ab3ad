names = ['replies', 'server']
