trigsim_tests(libraries trigsim::toolchain fmt::fmt)
target_compile_definitions(libraries_tests PRIVATE PROGRAM="$<TARGET_FILE:trigsim>")
add_dependencies(libraries_tests trigsim)
