#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/cli/run_options.hpp"
#include "sim/files/output_file.hpp"
#include "sim/files/staged_folder.hpp"
#include "sim/report/csv.hpp"

namespace trigsim {

// The folder that --out names, or a new one under runs/. Nothing shows until `commit`.
class RunFolder {
 public:
  // Throws InputError if earlier results are in the way and may not be replaced.
  explicit RunFolder(const RunOptions& options);

  // Where to write.
  const std::filesystem::path& path() const { return stage_.path(); }
  // The file is made with its first row.
  CsvWriter table(const std::string& name);
  // Returns the folder.
  std::filesystem::path commit();

 private:
  std::vector<std::string> replaced_;
  StagedFolder stage_;
  std::map<std::string, std::optional<OutputFile>> tables_;
};

// The names of all that a run or a scan may write in its folder.
std::vector<std::string> result_names();

// Throws InputError unless `folder` is free of results, or holds earlier ones that may be replaced.
void check_free(const std::filesystem::path& folder, bool overwrite);

}  // namespace trigsim
