pkg_check_modules(systemc REQUIRED IMPORTED_TARGET GLOBAL systemc)
# The packaged library was built as C++17, and its headers check that at link time.
target_compile_definitions(PkgConfig::systemc INTERFACE SC_CPLUSPLUS=201703L)
