trigsim_library(link PUBLIC trigsim::isa)
