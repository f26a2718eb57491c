trigsim_library(cli PUBLIC trigsim::scan trigsim::system trigsim::trace PRIVATE CLI11::CLI11
  PkgConfig::libedit)
# Parsing the command line takes no time to speak of, but optimising its library would.
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_OPTIONS -O0 COMPILE_DEFINITIONS VERSION="${PROJECT_VERSION}")

add_executable(trigsim main.cpp)
target_compile_options(trigsim PRIVATE ${TRIGSIM_WARNINGS})
target_link_libraries(trigsim PRIVATE trigsim::cli PkgConfig::systemc)
set_target_properties(trigsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
install(TARGETS trigsim)
