trigsim_tests(system trigsim::report trigsim::toolchain)
target_compile_definitions(system_tests PRIVATE PROGRAM="$<TARGET_FILE:trigsim>")
add_dependencies(system_tests trigsim)
