#pragma once

#include <filesystem>
#include <vector>

#include "sim/cli/run_options.hpp"
#include "sim/files/staged_folder.hpp"
#include "sim/scan/grid.hpp"

namespace trigsim {

// The folder of a scan. Several processes may share it, and a scan that stops goes on from it.
class ScanFolder {
 public:
  // Writes the scan's plan, or finds the same plan there already. Another is an InputError.
  ScanFolder(const Scenario& scenario, const Grid& grid, const RunOptions& options);

  const std::filesystem::path& path() const { return path_; }
  std::vector<int> unfinished_points() const;
  // For a scan whose first point proves it wrong: takes back the plan, if it wrote it and there
  // are no results.
  void abandon() const;
  // Once every point is finished: writes scan.csv and report.html, prints the table and the
  // problems, and returns the exit status.
  int merge() const;

 private:
  const Scenario& scenario_;
  const Grid& grid_;
  std::filesystem::path path_;
  bool numbered_;
  bool resumed_ = false;
  NeededFolder needed_;
};

}  // namespace trigsim
