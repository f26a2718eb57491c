trigsim_library(test_support PUBLIC trigsim::isa Catch2::Catch2 PkgConfig::systemc)
target_compile_options(trigsim_test_support PRIVATE -O0)
target_compile_definitions(trigsim_test_support PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
