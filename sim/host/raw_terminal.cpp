#include "sim/host/raw_terminal.hpp"

#include <termios.h>

#include <array>
#include <csignal>

namespace trigsim::host {
namespace {

constexpr std::array stopping_signals{SIGHUP,  SIGINT,  SIGQUIT, SIGILL,  SIGABRT,
                                      SIGBUS,  SIGFPE,  SIGSEGV, SIGPIPE, SIGALRM,
                                      SIGTERM, SIGTSTP, SIGXCPU, SIGXFSZ};

// Global, because a signal handler can reach nothing else.
struct {
  int descriptor;
  termios usual;
  termios raw;
  std::array<struct sigaction, NSIG> usual_actions;
} terminal;

void apply(const termios& settings) { tcsetattr(terminal.descriptor, TCSANOW, &settings); }

void restore_and_obey(int number);

void intercept(int number) {
  struct sigaction action{};
  action.sa_handler = restore_and_obey;
  action.sa_flags = SA_NODEFER | SA_RESTART;
  sigaction(number, &action, nullptr);
}

void restore_and_obey(int number) {
  apply(terminal.usual);
  sigaction(number, &terminal.usual_actions[number], nullptr);
  raise(number);
  if (number != SIGTSTP) return;
  // The program was suspended, and has been continued.
  apply(terminal.raw);
  intercept(number);
}

}  // namespace

RawTerminal::RawTerminal(int descriptor) {
  terminal.descriptor = descriptor;
  tcgetattr(descriptor, &terminal.usual);
  terminal.raw = terminal.usual;
  terminal.raw.c_lflag &= ~(ICANON | ECHO);
  terminal.raw.c_cc[VMIN] = 1;
  terminal.raw.c_cc[VTIME] = 0;

  for (const int number : stopping_signals) {
    sigaction(number, nullptr, &terminal.usual_actions[number]);
    if (terminal.usual_actions[number].sa_handler != SIG_IGN) intercept(number);
  }
  apply(terminal.raw);
}

RawTerminal::~RawTerminal() {
  apply(terminal.usual);
  for (const int number : stopping_signals) {
    sigaction(number, &terminal.usual_actions[number], nullptr);
  }
}

}  // namespace trigsim::host
