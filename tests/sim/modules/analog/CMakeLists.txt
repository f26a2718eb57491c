trigsim_tests(analog_modules trigsim::modules)
