trigsim_tests(spot trigsim::report)
target_sources(spot_tests PRIVATE ../program.cpp)
target_compile_definitions(spot_tests PRIVATE PROGRAM="$<TARGET_FILE:trigsim>")
add_dependencies(spot_tests trigsim)
