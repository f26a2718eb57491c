# The Verilated models, as plain C++ classes. One translation unit builds far sooner than thirty.
add_library(trigsim_hw STATIC)
add_library(trigsim::hw ALIAS trigsim_hw)
set_target_properties(trigsim_hw PROPERTIES SYSTEM ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(trigsim_hw PRIVATE -w)

function(trigsim_verilate class top)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" PARAMETERS)
  list(TRANSFORM arg_PARAMETERS PREPEND -G)
  verilate(trigsim_hw PREFIX ${class} TOP_MODULE ${top} SOURCES ${arg_UNPARSED_ARGUMENTS}
    INCLUDE_DIRS contiguity link
    VERILATOR_ARGS -O3 --x-assign fast --x-initial fast ${arg_PARAMETERS})
endfunction()

trigsim_verilate(ContiguityRtl contiguity_processor
  contiguity/contiguity_pkg.sv contiguity/contiguity_processor.sv)
trigsim_verilate(TriggerAdaptorRtl trigger_adaptor link/trigger_adaptor.sv)
trigsim_verilate(ReadoutAdaptorRtl readout_adaptor link/readout_adaptor.sv)
trigsim_verilate(LinkAdaptorRtl link_adaptor link/link_adaptor.sv)
# The paper's size. The module's own default is small, because yosys unrolls every cell.
trigsim_verilate(ContagionRtl contagion_automaton cluster/contagion_automaton.sv
  PARAMETERS Rows=50 Columns=50)
