names = ['append', 'decoder', 'reader']
