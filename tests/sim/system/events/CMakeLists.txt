trigsim_tests(events trigsim::system)
