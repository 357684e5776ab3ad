names = ['text']
