trigsim_library(modules PUBLIC trigsim::transputer trigsim::host trigsim::networks PkgConfig::systemc)
