names = ['grid']
