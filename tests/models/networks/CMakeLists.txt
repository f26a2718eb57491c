trigsim_tests(networks trigsim::analog_studies)
