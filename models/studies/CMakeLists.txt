trigsim_library(studies PUBLIC trigsim::contiguity trigsim::detector trigsim::networks)
