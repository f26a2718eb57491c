#include "sim/host/raw_terminal.hpp"

#include <termios.h>

#include <csignal>

namespace trigsim::host {
namespace {

// Global, because a signal handler can reach nothing else.
struct {
  int descriptor;
  termios usual;
  termios raw;
} terminal;

void apply(const termios& settings) { tcsetattr(terminal.descriptor, TCSANOW, &settings); }

void restore_and_obey(int number);

void catch_once(int number) {
  struct sigaction action{};
  action.sa_handler = restore_and_obey;
  action.sa_flags = SA_RESETHAND | SA_NODEFER | SA_RESTART;
  sigaction(number, &action, nullptr);
}

void restore_and_obey(int number) {
  apply(terminal.usual);
  raise(number);
  // Only a program that was suspended, and has been continued, gets here.
  apply(terminal.raw);
  catch_once(number);
}

}  // namespace

RawTerminal::RawTerminal(int descriptor) {
  terminal.descriptor = descriptor;
  tcgetattr(descriptor, &terminal.usual);
  terminal.raw = terminal.usual;
  terminal.raw.c_lflag &= ~(ICANON | ECHO);
  terminal.raw.c_cc[VMIN] = 1;
  terminal.raw.c_cc[VTIME] = 0;

  for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGILL, SIGABRT, SIGBUS, SIGFPE, SIGSEGV,
                           SIGPIPE, SIGALRM, SIGTERM, SIGTSTP, SIGXCPU, SIGXFSZ}) {
    struct sigaction present{};
    sigaction(number, nullptr, &present);
    // A signal that the program handles itself leads to an orderly end.
    if (present.sa_handler != SIG_DFL) continue;
    catch_once(number);
    caught_signals_.push_back(number);
  }
  apply(terminal.raw);
}

RawTerminal::~RawTerminal() {
  apply(terminal.usual);
  for (const int number : caught_signals_) std::signal(number, SIG_DFL);
}

}  // namespace trigsim::host
