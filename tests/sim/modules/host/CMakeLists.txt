trigsim_tests(host_modules trigsim::modules)
