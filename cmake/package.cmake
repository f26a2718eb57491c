# Installs the libraries that users' own test benches link, for find_package(trigsim).
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(libraries analog base contiguity detector files host isa link modules networks toolchain trace
  transputer)
set(private_libraries fst hw)
set(header_folder "${CMAKE_INSTALL_INCLUDEDIR}/trigsim")
set(data_folder "${CMAKE_INSTALL_DATADIR}/trigsim")
set(rtl_folder "${data_folder}/hw")
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/trigsim")

foreach(name IN LISTS libraries private_libraries)
  set_target_properties(trigsim_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS trigsim_${name} EXPORT trigsim INCLUDES DESTINATION "${header_folder}")
endforeach()

foreach(name IN LISTS libraries)
  get_target_property(folder trigsim_${name} SOURCE_DIR)
  cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
  install(DIRECTORY ${folder}/ DESTINATION "${header_folder}/${folder}"
    FILES_MATCHING PATTERN *.hpp)
endforeach()

# The headers need what our own sources are compiled with.
target_compile_features(trigsim_base INTERFACE cxx_std_20)
target_compile_options(trigsim_base INTERFACE $<INSTALL_INTERFACE:-ffp-contract=off>)

# The standard library comes first, or the linker would take its templates from our copy of
# Verilator's run-time library, which clashes with a user's own.
get_target_property(linked trigsim_modules INTERFACE_LINK_LIBRARIES)
set_target_properties(trigsim_modules PROPERTIES
  INTERFACE_LINK_LIBRARIES "$<INSTALL_INTERFACE:stdc++>;${linked}")

install(DIRECTORY hw/ DESTINATION "${rtl_folder}" FILES_MATCHING PATTERN *.sv)
install(DIRECTORY examples DESTINATION "${data_folder}")

install(EXPORT trigsim NAMESPACE trigsim:: FILE trigsim-targets.cmake
  DESTINATION "${package_folder}")
configure_package_config_file(cmake/trigsim-config.cmake.in package/trigsim-config.cmake
  INSTALL_DESTINATION "${package_folder}" PATH_VARS rtl_folder)
write_basic_package_version_file(package/trigsim-config-version.cmake
  COMPATIBILITY SameMinorVersion)
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION "${package_folder}")
install(FILES cmake/systemc.cmake DESTINATION "${package_folder}")
