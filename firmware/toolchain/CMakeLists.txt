trigsim_library(toolchain PUBLIC trigsim::isa PRIVATE fmt::fmt)

# The occam libraries are built in, so that the program needs no files beside it.
set(folder "${PROJECT_SOURCE_DIR}/firmware/lib")
file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*")
set(entries "")
foreach(name IN LISTS names)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${name}")
  file(READ "${folder}/${name}" text)
  string(APPEND entries "{\"${name}\", R\"occam(${text})occam\"},\n")
endforeach()
configure_file(source/libraries.cpp.in libraries.cpp @ONLY)
target_sources(trigsim_toolchain PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/libraries.cpp")
