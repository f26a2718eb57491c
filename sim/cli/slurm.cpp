#include "sim/cli/slurm.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <boost/algorithm/string/replace.hpp>
#include <cstdio>
#include <system_error>

#include "models/base/input_error.hpp"
#include "sim/cli/shell_word.hpp"
#include "sim/files/output_file.hpp"

namespace trigsim {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr int command_not_found = 127;

std::string shell_line(Words words) {
  for (auto& word : words) word = shell_word(word);
  return fmt::format("{}", fmt::join(words, " "));
}

// What the command prints. Its complaints go straight to the user.
std::string output_of(const Words& command) {
  std::FILE* pipe = popen(shell_line(command).c_str(), "r");
  if (pipe == nullptr) throw std::system_error(errno, std::generic_category(), command.front());
  std::string output;
  for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) output += static_cast<char>(letter);
  const int status = pclose(pipe);
  if (WEXITSTATUS(status) == command_not_found) {
    throw InputError("--slurm", "needs Slurm's " + command.front() + " on the PATH");
  }
  if (status != 0) throw InputError("--slurm", command.front() + " failed");
  return output;
}

// Users' own names may hold a comma, which squeue takes for a list.
std::string job_name(const fs::path& folder) {
  return fmt::format("trigsim-{:08x}", hash_value(canonical(folder)) & 0xFFFF'FFFF);
}

// Slurm reads the path of a log as a pattern.
std::string literal_pattern(const std::string& path) {
  if (path.find('\\') != std::string::npos) {
    throw InputError(path, "Slurm cannot write to a path with a backslash; choose another --out");
  }
  return boost::replace_all_copy(path, "%", "%%");
}

// `ending` is shell text. Returns the job's number.
std::string submit(const SlurmScan& scan, const std::string& name, const std::string& ending,
                   Words options) {
  const auto logs = canonical(scan.folder) / "slurm";
  const auto script = logs / (name + ".sh");
  const auto log = literal_pattern(logs / name) + "-%j.log";
  create_directory(logs);
  write_file(script,
             fmt::format("#!/bin/sh\ncd {} &&\nexec {} {} {}\n", shell_word(fs::current_path()),
                         shell_word(fs::read_symlink("/proc/self/exe")), shell_line(scan.arguments),
                         ending));
  options.insert(options.begin(), {"sbatch", "--parsable", "--job-name=" + job_name(scan.folder),
                                   "--output=" + log});
  options.push_back(script);
  const auto reply = output_of(options);
  return reply.substr(0, reply.find_first_of(";\n"));
}

}  // namespace

SlurmJobs submit_to_slurm(const SlurmScan& scan) {
  SlurmJobs jobs;
  jobs.array = submit(scan, "share",
                      fmt::format("--jobs 1 --shard \"$SLURM_ARRAY_TASK_ID/{}\"", scan.shares),
                      {fmt::format("--array={}", fmt::join(scan.unfinished, ","))});
  try {
    jobs.merge = submit(scan, "merge", "--merge", {"--dependency=afterany:" + jobs.array});
  } catch (const InputError&) {
    output_of({"scancel", jobs.array});
    throw;
  }
  return jobs;
}

void check_not_queued(const fs::path& folder) {
  if (!is_directory(folder / "slurm")) return;
  const auto name = "--name=" + job_name(folder);
  if (!output_of({"squeue", "--noheader", name}).empty()) {
    throw InputError(folder, "still has jobs in Slurm; wait, or end them with: scancel " + name);
  }
}

}  // namespace trigsim
