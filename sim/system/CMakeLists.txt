trigsim_library(system PUBLIC trigsim::detector trigsim::formats trigsim::modules trigsim::report
  trigsim::scenario trigsim::studies trigsim::toolchain)
