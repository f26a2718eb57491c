#include "sim/cli/interrupt.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <ctime>

#include "sim/cli/exit_status.hpp"

namespace trigsim {
namespace {

// A signal handler can reach nothing but a global.
std::atomic<std::time_t> first_request{0};

void on_signal(int /*signal*/) {
  const auto now = std::time(nullptr);
  if (first_request == 0) first_request = now;
  if (now > first_request + 1) _exit(exit_interrupted);
}

}  // namespace

void catch_interrupts() {
  // Without SA_RESTART, so that a wait for the keyboard or for a child ends too.
  struct sigaction action{};
  action.sa_handler = on_signal;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

bool interrupted() { return first_request != 0; }

void forget_interrupt() { first_request = 0; }

}  // namespace trigsim
