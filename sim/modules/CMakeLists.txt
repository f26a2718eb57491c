trigsim_library(modules
  PUBLIC trigsim::contiguity trigsim::detector trigsim::host trigsim::networks trigsim::transputer
         PkgConfig::systemc
  PRIVATE trigsim::hw)
