names = ['access', 'page', 'story']
