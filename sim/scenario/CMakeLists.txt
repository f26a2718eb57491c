trigsim_library(scenario PUBLIC trigsim::base PRIVATE tomlplusplus::tomlplusplus)

include(GNUInstallDirs)
set(data_folder "${CMAKE_INSTALL_FULL_DATADIR}/trigsim")
cmake_path(RELATIVE_PATH data_folder BASE_DIRECTORY "${CMAKE_INSTALL_FULL_BINDIR}")
set_source_files_properties(shipped.cpp PROPERTIES COMPILE_DEFINITIONS
  "DATA_FROM_PROGRAM=\"${data_folder}\";CHECKOUT=\"${PROJECT_SOURCE_DIR}\"")

foreach(folder sim/scenarios firmware/apps firmware/lib)
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/${folder}/"
    DESTINATION "${CMAKE_INSTALL_DATADIR}/trigsim/${folder}")
endforeach()
