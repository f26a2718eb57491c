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

# A user's bench has its own copy of Verilator's run-time library. The linker can leave ours out
# only if it is in objects of its own.
get_target_property(runtime trigsim_hw SOURCES)
list(FILTER runtime INCLUDE REGEX "/verilated[a-z_]*\\.cpp$")
set_source_files_properties(${runtime} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The generated headers are not installed.
get_target_property(headers trigsim_hw INTERFACE_INCLUDE_DIRECTORIES)
set_target_properties(trigsim_hw PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "$<BUILD_INTERFACE:${headers}>")
