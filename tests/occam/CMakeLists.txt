trigsim_tests(occam trigsim::toolchain fmt::fmt)
target_compile_definitions(occam_tests PRIVATE PROGRAM="$<TARGET_FILE:trigsim>")
add_dependencies(occam_tests trigsim)
