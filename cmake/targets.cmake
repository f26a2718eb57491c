# Adds every folder below the given ones that has a CMakeLists.txt.
function(trigsim_add_folders)
  foreach(top IN LISTS ARGN)
    file(GLOB_RECURSE lists CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${top}/CMakeLists.txt")
    foreach(list IN LISTS lists)
      cmake_path(GET list PARENT_PATH folder)
      add_subdirectory("${folder}")
    endforeach()
  endforeach()
endfunction()

# Makes trigsim::NAME from the sources in and below the current folder, apart from a main.cpp.
function(trigsim_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(trigsim_${name} STATIC ${sources})
  add_library(trigsim::${name} ALIAS trigsim_${name})
  target_include_directories(trigsim_${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
  target_compile_options(trigsim_${name} PRIVATE ${TRIGSIM_WARNINGS})
  target_link_libraries(trigsim_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# Makes NAME_tests from the sources in the current folder, linked to the libraries that follow.
# CTest runs each case in a process of its own, because SystemC elaborates only once.
function(trigsim_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  # Test code is short-lived at run time; optimising it would only slow the build.
  target_compile_options(${name}_tests PRIVATE ${TRIGSIM_WARNINGS} -O0)
  target_link_libraries(${name}_tests PRIVATE trigsim::test_support ${ARGN})
  catch_discover_tests(${name}_tests TEST_PREFIX "${name}."
    PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600 ENVIRONMENT SYSTEMC_DISABLE_COPYRIGHT_MESSAGE=1)
endfunction()
