trigsim_library(files PUBLIC trigsim::base)
