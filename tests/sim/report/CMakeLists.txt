trigsim_tests(report trigsim::report trigsim::scan)
