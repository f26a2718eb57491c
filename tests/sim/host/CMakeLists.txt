trigsim_tests(host trigsim::host)
