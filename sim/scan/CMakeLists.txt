trigsim_library(scan PUBLIC trigsim::report trigsim::scenario PRIVATE trigsim::files)
