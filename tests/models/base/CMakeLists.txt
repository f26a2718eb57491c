trigsim_tests(base trigsim::base)
