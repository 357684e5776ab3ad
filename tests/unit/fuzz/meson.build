names = ['replay']
helpers = fuzz_targets
