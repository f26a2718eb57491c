trigsim_tests(isa trigsim::isa)
