trigsim_library(detector PUBLIC trigsim::base)
