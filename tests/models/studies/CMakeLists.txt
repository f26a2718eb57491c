trigsim_tests(studies trigsim::trigger_studies)
