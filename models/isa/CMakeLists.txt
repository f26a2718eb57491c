trigsim_library(isa PUBLIC trigsim::base PRIVATE fmt::fmt)
