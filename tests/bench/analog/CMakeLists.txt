# The tests share these measurements, and run them small.
trigsim_library(analog_studies PUBLIC trigsim::networks trigsim::test_support
  PRIVATE trigsim::formats)

add_executable(analog_bench EXCLUDE_FROM_ALL main.cpp)
target_compile_options(analog_bench PRIVATE ${TRIGSIM_WARNINGS})
target_link_libraries(analog_bench PRIVATE trigsim::analog_studies)
