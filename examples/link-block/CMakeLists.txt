cmake_minimum_required(VERSION 3.25)
project(link_block LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(trigsim 0.1 REQUIRED)
endif()
find_package(verilator REQUIRED)

add_library(crc_block OBJECT)
target_link_libraries(crc_block PUBLIC PkgConfig::systemc)
verilate(crc_block SYSTEMC PREFIX CrcBlock SOURCES crc_block.sv
  INCLUDE_DIRS "${trigsim_RTL_DIR}/link" VERILATOR_ARGS -Wall -Wno-PINCONNECTEMPTY)

add_executable(link_block bench.cpp)
target_link_libraries(link_block PRIVATE crc_block
  trigsim::modules trigsim::toolchain trigsim::trace)
