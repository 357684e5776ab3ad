names = ['reader']
