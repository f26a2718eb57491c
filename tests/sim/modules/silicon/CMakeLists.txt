trigsim_tests(silicon trigsim::modules)
