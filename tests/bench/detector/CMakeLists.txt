add_executable(detector_bench EXCLUDE_FROM_ALL detector_bench.cpp)
target_compile_options(detector_bench PRIVATE ${TRIGSIM_WARNINGS})
target_link_libraries(detector_bench PRIVATE trigsim::formats)
