#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

// Runs the shares of a scan as the tasks of a Slurm array job.
namespace trigsim {

struct SlurmScan {
  std::filesystem::path folder;
  std::vector<std::string> arguments;  // of the trigsim command that would run the whole scan
  int shares = 1;
  std::set<int> unfinished;  // the shares to run, counting from 1
};

struct SlurmJobs {
  std::string array;
  std::string merge;
};

// Submits the array, and a merge that follows it however its tasks end. Their scripts and logs go
// in the folder's slurm/. Throws InputError, and leaves nothing queued, if Slurm refuses.
SlurmJobs submit_to_slurm(const SlurmScan& scan);

// Throws InputError while Slurm holds jobs for this folder.
void check_not_queued(const std::filesystem::path& folder);

}  // namespace trigsim
