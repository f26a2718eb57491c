#include "sim/cli/run_folder.hpp"

#include "models/base/input_error.hpp"

namespace trigsim {
namespace {

std::vector<std::string> names_to_replace(const RunOptions& options) {
  if (options.out.empty()) return {};
  check_free(options.out, options.overwrite);
  return options.overwrite ? result_names() : std::vector<std::string>();
}

}  // namespace

RunFolder::RunFolder(const RunOptions& options)
    : replaced_(names_to_replace(options)), stage_(options.out) {}

CsvWriter RunFolder::table(const std::string& name) {
  return CsvWriter([this, name, &file = tables_[name]](std::string_view line) {
    if (!file) file.emplace(path() / name);
    file->write(line);
  });
}

std::filesystem::path RunFolder::commit() {
  for (auto& [name, file] : tables_) {
    if (file) file->close();
  }
  return stage_.commit(replaced_);
}

std::vector<std::string> result_names() {
  return {"summary.json", "scenario.toml", "events.csv",    "report.html",      "inputs",
          "trace.vcd",    "trace.fst",     "trace.gtkw",    "scan.csv",         "grid.csv",
          "points",       "slurm",         "voltages.csv",  "neurons.csv",      "links.csv",
          "start.csv",    "final.csv",     "patterns.csv",  "history.csv",      "flow.csv",
          "profile.csv",  "blocked.csv",   "timeline.json", "instructions.log", "tracks.csv"};
}

void check_free(const std::filesystem::path& folder, bool overwrite) {
  if (exists(folder) && !is_directory(folder)) throw InputError(folder, "is not a folder");
  if (exists(folder / "summary.json") || exists(folder / "grid.csv")) {
    if (overwrite) return;
    throw InputError(folder, "holds earlier results; choose another --out, or add --overwrite");
  }
  // These are not ours, so not even --overwrite may take them.
  for (const auto& name : result_names()) {
    if (exists(folder / name)) {
      throw InputError(folder / name, "is in the way of the results; choose another --out");
    }
  }
}

}  // namespace trigsim
