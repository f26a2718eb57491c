trigsim_library(transputer PUBLIC trigsim::link PRIVATE asmjit::asmjit)
