trigsim_tests(random_programs fmt::fmt)
target_compile_definitions(random_programs_tests PRIVATE PROGRAM="$<TARGET_FILE:trigsim>")
add_dependencies(random_programs_tests trigsim)
