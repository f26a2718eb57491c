trigsim_library(networks PUBLIC trigsim::analog)
