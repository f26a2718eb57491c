cmake_minimum_required(VERSION 3.25)
project(trigsim VERSION 0.1.0 LANGUAGES CXX)

include(cmake/options.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

trigsim_add_folders(models firmware hw sim)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
