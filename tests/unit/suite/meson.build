names = ['suite']
