#include "sim/cli/children.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <system_error>

#include "sim/cli/exit_status.hpp"
#include "sim/cli/interrupt.hpp"

namespace trigsim {

Children::~Children() {
  stop_all();
  for (const pid_t child : running_) waitpid(child, nullptr, 0);
}

void Children::start(const std::function<int()>& work) {
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const int status = status_of(work);
    std::fflush(nullptr);
    _exit(status);
  }
  running_.insert(child);
}

int Children::wait() {
  int status = 0;
  pid_t child = 0;
  while (!running_.contains(child)) {
    if (interrupted()) stop_all();
    child = ::wait(&status);
    if (child < 0 && errno != EINTR)
      throw std::system_error(errno, std::generic_category(), "wait");
  }
  running_.erase(child);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  if (interrupted()) return exit_interrupted;
  tell(std::string("a child process died: ") + strsignal(WTERMSIG(status)));
  return exit_internal_error;
}

void Children::stop_all() const {
  for (const pid_t child : running_) kill(child, SIGTERM);
}

}  // namespace trigsim
