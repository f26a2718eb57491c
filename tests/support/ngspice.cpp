#include "tests/support/ngspice.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <sstream>
#include <stdexcept>

#include "tests/support/files.hpp"

namespace trigsim::test {
namespace {

bool succeeds(std::vector<std::string> words) {
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t at = 0; at < words.size(); ++at) arguments[at] = words[at].data();
  // The banner would come even with a log file.
  posix_spawn_file_actions_t quiet;
  posix_spawn_file_actions_init(&quiet);
  posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const int fault = posix_spawnp(&child, arguments[0], &quiet, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&quiet);
  if (fault != 0) throw std::runtime_error("ngspice is not installed; ./dev test installs it");
  int status = 0;
  return waitpid(child, &status, 0) == child && status == 0;
}

// A header of text, and then a row of doubles for each time.
Waveforms read_raw(const std::string& file) {
  std::ifstream in(file, std::ios::binary);
  Waveforms waveforms;
  std::vector<std::vector<double>*> columns;
  for (std::string line; std::getline(in, line) && line != "Binary:";) {
    std::string index;
    std::string name;
    std::istringstream(line) >> index >> name;
    if (line.starts_with('\t')) columns.push_back(&waveforms[name]);
  }
  double value = 0;
  for (std::size_t at = 0; in.read(reinterpret_cast<char*>(&value), sizeof value); ++at) {
    columns.at(at % columns.size())->push_back(value);
  }
  return waveforms;
}

}  // namespace

Waveforms run_ngspice(const std::filesystem::path& netlist) {
  const std::string raw = netlist.string() + ".raw";
  const std::string log = netlist.string() + ".log";
  if (!succeeds({"ngspice", "--no-spiceinit", "-b", "-r", raw, "-o", log, netlist})) {
    throw std::runtime_error("ngspice failed:\n" + read_text(log));
  }
  return read_raw(raw);
}

}  // namespace trigsim::test
