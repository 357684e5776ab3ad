names = ['device_output', 'frames', 'resources', 'system']
helpers = files('facts.c', 'readings.c')
