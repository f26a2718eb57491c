trigsim_tests(slurm trigsim::report)
target_sources(slurm_tests PRIVATE ../program.cpp)
target_compile_definitions(slurm_tests PRIVATE PROGRAM="$<TARGET_FILE:trigsim>")
add_dependencies(slurm_tests trigsim)
