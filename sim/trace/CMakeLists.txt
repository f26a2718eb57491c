trigsim_library(trace PUBLIC trigsim::base trigsim::files PRIVATE Boost::json trigsim_fst)

# GTKWave's FST library, which the Verilator package provides as source.
find_package(ZLIB REQUIRED)
set(fst_folder "${VERILATOR_ROOT}/include/gtkwave")
set(fst_sources "${fst_folder}/fstapi.c" "${fst_folder}/fastlz.c" "${fst_folder}/lz4.c")
add_library(trigsim_fst STATIC ${fst_sources})
set_source_files_properties(${fst_sources} PROPERTIES LANGUAGE CXX)
target_compile_definitions(trigsim_fst PRIVATE FST_CONFIG_INCLUDE="fst_config.h")
target_compile_options(trigsim_fst PRIVATE -w -O1)
target_include_directories(trigsim_fst SYSTEM PUBLIC "$<BUILD_INTERFACE:${fst_folder}>")
target_link_libraries(trigsim_fst PRIVATE ZLIB::ZLIB)
