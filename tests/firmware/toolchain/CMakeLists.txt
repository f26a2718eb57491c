trigsim_tests(toolchain trigsim::toolchain)
