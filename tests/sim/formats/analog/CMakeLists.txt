trigsim_tests(analog_formats trigsim::formats trigsim::analog_studies)
