#include "tests/support/program.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <stdexcept>

#include "tests/support/files.hpp"

namespace trigsim::test {

ProgramRun run_program(const std::vector<std::string>& command, const std::filesystem::path& folder,
                       const std::string& input) {
  const ScratchFolder empty;
  const ScratchFolder streams;
  const auto in = streams.write("in", input);
  const auto out = streams.write("out", "");
  const auto err = streams.write("err", "");
  std::vector<char*> words(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) words[i] = const_cast<char*>(command[i].c_str());

  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    unsetenv("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE");
    if (chdir((folder.empty() ? empty.path() : folder).c_str()) == 0 &&
        std::freopen(in.c_str(), "r", stdin) != nullptr &&
        std::freopen(out.c_str(), "w", stdout) != nullptr &&
        std::freopen(err.c_str(), "w", stderr) != nullptr) {
      execvp(words.front(), words.data());
    }
    _exit(127);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child) throw std::runtime_error("cannot fork");
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_text(out),
          read_text(err)};
}

}  // namespace trigsim::test
