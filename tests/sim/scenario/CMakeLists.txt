trigsim_tests(scenario trigsim::scenario)
