add_executable(trace_bench EXCLUDE_FROM_ALL trace_bench.cpp)
target_compile_options(trace_bench PRIVATE ${TRIGSIM_WARNINGS})
target_link_libraries(trace_bench PRIVATE trigsim::cli)
