# The tests share these measurements, and run them small.
trigsim_library(trigger_studies PUBLIC trigsim::studies)

add_executable(triggers_bench EXCLUDE_FROM_ALL main.cpp)
target_compile_options(triggers_bench PRIVATE ${TRIGSIM_WARNINGS})
target_link_libraries(triggers_bench PRIVATE trigsim::trigger_studies)
