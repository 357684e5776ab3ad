names = ['device', 'input', 'transcript']
