#include "sim/cli/scan_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "sim/cli/exit_status.hpp"
#include "sim/cli/run_folder.hpp"
#include "sim/cli/shell_word.hpp"
#include "sim/report/page.hpp"
#include "sim/scan/overview.hpp"
#include "sim/scenario/writer.hpp"

namespace trigsim {
namespace {

namespace fs = std::filesystem;

constexpr int rows_on_terminal = 40;
constexpr int rows_on_page = 2000;
constexpr std::size_t figures_on_terminal = 5;
constexpr std::size_t figures_on_page = 16;
constexpr std::size_t max_problems_shown = 10;

// Keeps the other shards of a scan out of its folder.
class FolderLock {
 public:
  explicit FolderLock(const fs::path& folder) : descriptor_(open(folder.c_str(), O_RDONLY)) {
    flock(descriptor_, LOCK_EX);
  }
  ~FolderLock() { close(descriptor_); }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  int descriptor_;
};

void check_same_plan(const fs::path& plan, const fs::path& folder) {
  for (const auto& entry : fs::recursive_directory_iterator(plan)) {
    const auto name = entry.path().lexically_relative(plan);
    if (entry.is_directory()) continue;
    if (!exists(folder / name) || read_file(folder / name) != read_file(entry.path())) {
      throw InputError(folder, fmt::format("holds another scan ({} differs); choose another --out, "
                                           "or add --overwrite",
                                           name.string()));
    }
  }
}

std::vector<Recipe> recipes(const Grid& grid, const std::vector<PointResult>& points) {
  const auto slowest = slowest_event(points);
  if (!slowest) return {};
  std::string options;
  for (std::size_t axis = 0; axis < grid.axes().size(); ++axis) {
    options +=
        " --set " + shell_word(grid.axes()[axis].key + '=' + grid.value_on(axis, slowest->point));
  }
  return {slowest_event_recipe(slowest->event, slowest->latency_ns / 1e3, options)};
}

}  // namespace

ScanFolder::ScanFolder(const Scenario& scenario, const Grid& grid, const RunOptions& options)
    : scenario_(scenario),
      grid_(grid),
      path_(options.out),
      numbered_(path_.empty()),
      needed_(numbered_ ? runs_folder : path_) {
  const FolderLock lock(path_);
  resumed_ = !numbered_ && exists(path_ / "grid.csv") && !options.overwrite;
  if (!numbered_ && !resumed_) check_free(path_, options.overwrite);

  StagedFolder plan(path_);
  write_file(plan.path() / "scenario.toml",
             scenario_toml(scenario, keep_inputs(scenario, plan.path())));
  write_file(plan.path() / "grid.csv", scan_csv(grid, {}));
  if (resumed_) {
    check_same_plan(plan.path(), path_);
  } else {
    path_ = plan.commit(options.overwrite ? result_names() : std::vector<std::string>());
  }
  create_directory(path_ / "points");
}

std::vector<int> ScanFolder::unfinished_points() const {
  std::vector<int> points;
  for (int point = 0; point < grid_.size(); ++point) {
    if (!exists(point_folder(path_, point))) points.push_back(point);
  }
  return points;
}

void ScanFolder::abandon() const {
  const FolderLock lock(path_);
  if (resumed_ || !is_empty(path_ / "points")) return;
  for (const auto& name : result_names()) remove_all(path_ / name);
  if (numbered_) remove(path_);
}

int ScanFolder::merge() const {
  const FolderLock lock(path_);
  std::vector<PointResult> points;
  std::vector<std::string> problems;
  std::set<std::string> ignored;
  int status = exit_success;
  for (int index = 0; index < grid_.size(); ++index) {
    const auto& point = points.emplace_back(read_point(path_, index, scenario_.expectations()));
    for (const auto& problem : point.problems) {
      problems.push_back(grid_.describe(index) + ": " + problem);
    }
    ignored.insert(point.ignored.begin(), point.ignored.end());
    status = std::max(status, exit_status({point.ending}, point.problems.empty()));
  }
  add_speed_ups(points);
  if (const auto count = problems.size(); count > max_problems_shown) {
    problems.resize(max_problems_shown);
    problems.push_back(fmt::format("and {} more; see scan.csv", count - max_problems_shown));
  }

  auto paragraphs = scenario_.texts("description");
  paragraphs.insert(paragraphs.end(), ignored.begin(), ignored.end());

  StagedFolder stage(path_);
  write_file(stage.path() / "scan.csv", scan_csv(grid_, points));
  write_file(stage.path() / "report.html",
             page_html({.title = "Scan of " + scenario_.text("name"),
                        .problems = problems,
                        .paragraphs = paragraphs,
                        .recipes = recipes(grid_, points),
                        .charts = scan_charts(scenario_, grid_, points),
                        .tables = {scan_table(grid_, points, rows_on_page, figures_on_page)},
                        .settings = read_file(path_ / "scenario.toml")}));
  stage.commit({"scan.csv", "report.html"});
  StagedFolder::remove_abandoned(path_ / "points");

  fmt::print("{}\nResults: {}\n",
             terminal_text(scan_table(grid_, points, rows_on_terminal, figures_on_terminal)),
             printable(path_));
  for (const auto& note : ignored) tell(note);
  for (const auto& problem : problems) tell(problem);
  return status;
}

}  // namespace trigsim
