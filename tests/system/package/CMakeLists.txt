trigsim_tests(package)
target_compile_definitions(package_tests PRIVATE BUILD_FOLDER="${PROJECT_BINARY_DIR}")
add_dependencies(package_tests trigsim)
