#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#include <systemc>

int sc_main(int argc, char* argv[]) {
  sc_core::sc_report_handler::set_actions(sc_core::SC_WARNING, sc_core::SC_THROW);
  return Catch::Session().run(argc, argv);
}

// Defined here so that the linker takes this file, and sc_main with it, from the archive.
int main(int argc, char* argv[]) { return sc_core::sc_elab_and_sim(argc, argv); }
