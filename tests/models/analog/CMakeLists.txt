trigsim_tests(analog trigsim::networks)
