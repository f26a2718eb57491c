trigsim_tests(trace trigsim::trace)
