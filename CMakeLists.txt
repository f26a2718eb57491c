cmake_minimum_required(VERSION 3.25)
project(trigsim VERSION 0.1.0 LANGUAGES CXX)

include(cmake/options.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

trigsim_add_folders(models firmware hw sim)
include(cmake/package.cmake)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
  # For the linter. A test builds it against the installed package.
  set(trigsim_RTL_DIR "${PROJECT_SOURCE_DIR}/hw")
  add_subdirectory(examples/link-block EXCLUDE_FROM_ALL)
endif()
