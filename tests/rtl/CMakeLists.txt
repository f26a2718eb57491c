trigsim_tests(rtl trigsim::modules hwy::hwy)
