#include "sim/cli/children.hpp"

#include <sys/mman.h>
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
  for (const auto& [child, message_file] : running_) {
    waitpid(child, nullptr, 0);
    close(message_file);
  }
}

void Children::start(const std::function<int()>& work) {
  std::fflush(nullptr);
  const int message_file = memfd_create("message", MFD_CLOEXEC);
  const pid_t child = message_file < 0 ? -1 : fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const int status = status_of(
        work, [&](const std::string& message) { dprintf(message_file, "%s", message.c_str()); });
    std::fflush(nullptr);
    _exit(status);
  }
  running_[child] = message_file;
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
  const int message_file = running_.extract(child).mapped();
  std::string message(lseek(message_file, 0, SEEK_END), '\0');
  if (pread(message_file, message.data(), message.size(), 0) > 0) tell(message);
  close(message_file);

  if (WIFEXITED(status)) return WEXITSTATUS(status);
  if (interrupted()) return exit_interrupted;
  tell(std::string("a child process died: ") + strsignal(WTERMSIG(status)));
  return exit_internal_error;
}

void Children::stop_all() const {
  for (const auto& [child, message_file] : running_) kill(child, SIGTERM);
}

}  // namespace trigsim
