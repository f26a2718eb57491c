trigsim_library(isa PUBLIC trigsim::base)
