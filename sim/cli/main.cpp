#include <cstdlib>
#include <systemc>

#include "sim/cli/command_line.hpp"
#include "sim/system/driver.hpp"

int sc_main(int argc, char* argv[]) {
  trigsim::silence_kernel();
  return trigsim::run_command_line(argc, argv);
}

int main(int argc, char* argv[]) {
  setenv("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE", "1", 1);
  return sc_core::sc_elab_and_sim(argc, argv);
}
