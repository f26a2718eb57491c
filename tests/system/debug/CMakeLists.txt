trigsim_tests(debug trigsim::report Boost::json)
target_sources(debug_tests PRIVATE ../program.cpp)
target_compile_definitions(debug_tests PRIVATE PROGRAM="$<TARGET_FILE:trigsim>")
add_dependencies(debug_tests trigsim)
