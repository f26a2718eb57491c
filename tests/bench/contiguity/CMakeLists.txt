add_executable(contiguity_bench EXCLUDE_FROM_ALL contiguity_bench.cpp)
target_compile_options(contiguity_bench PRIVATE ${TRIGSIM_WARNINGS})
target_link_libraries(contiguity_bench PRIVATE trigsim::modules)
