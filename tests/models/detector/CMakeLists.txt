trigsim_tests(detector trigsim::detector)
