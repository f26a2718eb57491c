trigsim_tests(chain_modules trigsim::modules)
