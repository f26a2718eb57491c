trigsim_library(report PUBLIC trigsim::base)
