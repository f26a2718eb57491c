trigsim_library(contiguity PUBLIC trigsim::base PRIVATE hwy::hwy)

file(READ masks.txt masks)
file(CONFIGURE OUTPUT masks.inc CONTENT "R\"masks(@masks@)masks\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS masks.txt)
target_include_directories(trigsim_contiguity PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
