trigsim_tests(cli trigsim::cli)
