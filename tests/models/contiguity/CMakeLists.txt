trigsim_tests(contiguity trigsim::contiguity)
