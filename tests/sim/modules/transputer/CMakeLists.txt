trigsim_tests(network_engines trigsim::modules)
