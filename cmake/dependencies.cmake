find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Boost 1.81 REQUIRED COMPONENTS json)
find_package(asmjit REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(verilator REQUIRED)

pkg_check_modules(systemc REQUIRED IMPORTED_TARGET GLOBAL systemc)
# The packaged library was built as C++17, and its headers check that at link time.
target_compile_definitions(PkgConfig::systemc INTERFACE SC_CPLUSPLUS=201703L)
