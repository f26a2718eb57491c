trigsim_tests(networks trigsim::networks)
