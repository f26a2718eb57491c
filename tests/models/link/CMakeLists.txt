trigsim_tests(link trigsim::link)
