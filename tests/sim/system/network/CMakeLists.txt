trigsim_tests(network trigsim::system)
