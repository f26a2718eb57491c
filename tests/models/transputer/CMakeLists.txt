trigsim_tests(transputer trigsim::transputer)
