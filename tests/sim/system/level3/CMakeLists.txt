trigsim_tests(level3 trigsim::system)
