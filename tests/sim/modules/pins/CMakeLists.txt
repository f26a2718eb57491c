trigsim_tests(pins trigsim::modules)
