trigsim_library(analog PUBLIC trigsim::base PRIVATE hwy::hwy)

# The plain loops there are vectorised once for each instruction set. No sum changes its order.
set_source_files_properties(kernels.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math")
set_source_files_properties(transient.cpp PROPERTIES COMPILE_OPTIONS -O3)
