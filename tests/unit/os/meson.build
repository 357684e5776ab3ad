names = ['process']
