trigsim_library(toolchain PUBLIC trigsim::isa PRIVATE fmt::fmt)
