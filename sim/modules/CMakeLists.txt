trigsim_library(modules PUBLIC trigsim::transputer trigsim::networks PkgConfig::systemc)
