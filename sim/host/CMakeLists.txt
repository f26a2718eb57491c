trigsim_library(host PUBLIC trigsim::base)
