names = ['decoder', 'reader']
