#include <fmt/format.h>
#include <sched.h>

#include <algorithm>
#include <array>

#include "sim/cli/children.hpp"
#include "sim/cli/execute.hpp"
#include "sim/cli/exit_status.hpp"
#include "sim/cli/interrupt.hpp"
#include "sim/cli/option_words.hpp"
#include "sim/cli/progress_line.hpp"
#include "sim/cli/scan_folder.hpp"
#include "sim/cli/scenario_options.hpp"
#include "sim/cli/shell_word.hpp"
#include "sim/cli/slurm.hpp"
#include "sim/report/table.hpp"
#include "sim/scan/points.hpp"
#include "sim/scenario/inputs.hpp"
#include "sim/scenario/quantity.hpp"
#include "sim/scenario/spelling.hpp"

namespace trigsim {
namespace {

constexpr int max_jobs = 4096;
constexpr int default_slurm_tasks = 100;

// A batch system may allow fewer cores than the machine has.
int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

struct Shard {
  std::int64_t number = 1;
  std::int64_t count = 1;

  // In turns, since the cost of a point tends to grow along an axis.
  std::int64_t share_of(int point) const { return point % count + 1; }
  bool has(int point) const { return share_of(point) == number; }
};

Shard parse_shard(const std::string& text) {
  if (text.empty()) return {};
  const auto parts = split(text, '/');
  if (parts.size() == 2) {
    const Shard shard{parse_integer(parts[0], "--shard"), parse_integer(parts[1], "--shard")};
    if (shard.number >= 1 && shard.number <= shard.count) return shard;
  }
  throw InputError("--shard", text + " is not I/N with I from 1 to N");
}

class Scan final : public Command {
 public:
  std::string name() const override { return "scan"; }
  std::string summary() const override { return "Run a scenario over a grid of settings"; }

  void declare(Arguments& arguments) override {
    scenario_.declare(arguments);
    arguments.repeated("--vary", "KEY=VALUES", variations_, "A,B,C or FROM:TO:STEP");
    arguments.optional("--jobs", "N", jobs_,
                       "Points to run at once; by default one a core, or 100 under Slurm");
    arguments.optional("--shard", "I/N", shard_, "Run only share I of N, counting from 1");
    arguments.flag("--slurm", slurm_, "Submit the points as a Slurm array job, and their merge");
    arguments.flag("--merge", merge_, "Run no points: write scan.csv, or name those that it lacks");
    options_.declare(arguments);
    arguments.example("trigsim scan turn-on");
    arguments.example(
        "trigsim scan contiguity --set events.source=gun --vary events.pt=0.2GeV:3GeV:0.2GeV");
    arguments.example("trigsim scan delphi --vary seed=1:100:1 --shard 3/10 --out seeds");
    arguments.example("trigsim scan delphi --vary seed=1:1000:1 --slurm --out seeds");
  }

  int run() override {
    auto scenario = scenario_.load();
    apply_options(options_, scenario);
    const auto build = kind_of(scenario).build;
    if (options_.list_signals) return execute(scenario, build, options_, Reporting::quiet);
    const auto grid = make_grid(scenario);
    const auto shard = parse_shard(shard_);
    check_mode();
    const int jobs = job_count();
    if (slurm_) return submit(scenario, grid, jobs);

    catch_interrupts();
    const ScanFolder folder(scenario, grid, options_);
    auto points = folder.unfinished_points();
    std::erase_if(points, [&](int point) { return merge_ || !shard.has(point); });
    const int status = run_points(points, jobs, [&](int point) {
      const auto place = point_folder(folder.path(), point);
      try {
        return execute(grid.scenario_at(point, scenario), build, options_at(place),
                       Reporting::point);
      } catch (const InputError& error) {
        throw InputError("at " + grid.describe(point), error.what());
      }
    });
    if (status != exit_success && !interrupted()) {
      folder.abandon();
      return status;
    }
    const auto missing = folder.unfinished_points();
    return missing.empty() ? folder.merge() : report_unfinished(folder, missing, grid.size());
  }

  std::string more_help() const override { return scenario_.help(); }

 private:
  // The options override the file's scan.vary key by key, and the outcome goes back into it.
  Grid make_grid(Scenario& scenario) const {
    std::vector<Assignment> options;
    options.reserve(variations_.size());
    for (const auto& text : variations_) options.push_back(parse_assignment(text, "--vary"));

    Grid grid;
    for (const auto& text : scenario.texts("scan.vary")) {
      const auto [key, values] = parse_assignment(text, scenario.place("scan.vary"));
      const auto setting = scenario.settings().find(key);
      const bool fixed =
          setting != scenario.settings().end() && setting->second.place.starts_with("--");
      if (fixed || std::ranges::count(options, key, &Assignment::key) > 0) continue;
      grid.vary(scenario, key, values, scenario.place("scan.vary"));
    }
    for (const auto& [key, values] : options) grid.vary(scenario, key, values);
    if (grid.axes().empty()) throw InputError("scan", "give at least one --vary KEY=VALUES");

    std::vector<std::string> plan;
    for (const auto& axis : grid.axes()) plan.push_back(axis.key + '=' + axis.written);
    scenario.set_items("scan.vary", plan, "--vary");
    return grid;
  }

  void check_mode() const {
    if (std::ranges::count(std::array{!shard_.empty(), slurm_, merge_}, true) > 1) {
      throw InputError("scan", "give only one of --shard, --slurm and --merge");
    }
    if (!shard_.empty() && (options_.out.empty() || options_.overwrite)) {
      throw InputError("--shard", "needs the same --out for every share, and no --overwrite");
    }
    if (merge_ &&
        (!exists(std::filesystem::path(options_.out) / "grid.csv") || options_.overwrite)) {
      throw InputError("--merge", "needs the --out of a scan that has begun, and no --overwrite");
    }
  }

  int submit(const Scenario& scenario, const Grid& grid, int jobs) const {
    for (const auto& input : inputs_of(scenario)) {
      if (is_other(input.path)) throw scenario.error(input.key, "a Slurm job cannot read a pipe");
    }
    if (!options_.out.empty()) check_not_queued(options_.out);
    const ScanFolder folder(scenario, grid, options_);
    const auto points = folder.unfinished_points();
    if (points.empty()) return folder.merge();

    SlurmScan scan{folder.path(), job_arguments(folder.path()), std::min(jobs, grid.size())};
    for (const int point : points) scan.unfinished.insert(Shard{1, scan.shares}.share_of(point));
    try {
      const auto [array, merge] = submit_to_slurm(scan);
      fmt::print(
          "Submitted {} of {} points as array job {}, and their merge as job {}.\n"
          "Results: {}, once the merge has run. Its log in slurm/ names any missing point.\n",
          points.size(), grid.size(), array, merge, printable(folder.path()));
    } catch (const InputError&) {
      folder.abandon();
      throw;
    }
    return exit_success;
  }

  // The jobs read the folder's copy of the scenario, so the user may edit theirs while they wait.
  std::vector<std::string> job_arguments(const std::filesystem::path& folder) const {
    RunOptions options = options_;
    options.out = folder;
    options.overwrite = false;
    options.until.clear();
    OptionWords line;
    line.words = {"scan", absolute(folder / "scenario.toml")};
    for (const auto& variation : variations_) line.words.push_back("--vary=" + variation);
    options.declare(line);
    return line.words;
  }

  int job_count() const {
    const int usual = slurm_ ? default_slurm_tasks : usable_cores();
    const auto jobs = jobs_.empty() ? usual : parse_integer(jobs_, "--jobs");
    if (jobs < 1 || jobs > max_jobs) {
      throw InputError("--jobs", fmt::format("must be from 1 to {}", max_jobs));
    }
    return static_cast<int>(jobs);
  }

  RunOptions options_at(const std::filesystem::path& place) const {
    RunOptions options = options_;
    options.out = place;
    options.until.clear();  // the scenario has it, and the scan may vary it
    if (!options.trace.empty()) {
      options.trace = place / std::filesystem::path(options.trace).filename();
    }
    return options;
  }

  // Stops at the first point that cannot run, and returns its status.
  static int run_points(const std::vector<int>& points, int jobs,
                        const std::function<int(int)>& run_point) {
    Children children;
    ProgressLine line(true);
    Progress progress{.total = std::ssize(points), .unit = "points"};
    for (auto next = points.begin(); next != points.end() || children.running() > 0;) {
      if (interrupted()) next = points.end();
      if (next != points.end() && children.running() < jobs) {
        children.start([&, point = *next++] { return run_point(point); });
      } else if (children.running() > 0) {
        if (const int status = children.wait(); status != exit_success) return status;
        ++progress.done;
        line.update(progress);
      }
    }
    return exit_success;
  }

  int report_unfinished(const ScanFolder& folder, std::vector<int> missing, int size) const {
    constexpr std::size_t most_named = 12;
    const auto count = missing.size();
    missing.resize(std::min(count, most_named));
    for (int& point : missing) ++point;
    fmt::print(
        "{} of {} points are finished. Still to run: {}{}\n"
        "The same command{} with --out {} goes on from here; the last point completes scan.csv.\n",
        size - count, size, fmt::join(missing, ", "), count > most_named ? ", ..." : "",
        merge_ ? ", without --merge and" : "", shell_word(folder.path()));
    if (interrupted()) return exit_interrupted;
    return merge_ ? exit_bad_input : exit_success;
  }

  ScenarioOptions scenario_;
  RunOptions options_;
  std::vector<std::string> variations_;
  std::string jobs_;
  std::string shard_;
  bool slurm_ = false;
  bool merge_ = false;
};

}  // namespace

std::unique_ptr<Command> scan_command() { return std::make_unique<Scan>(); }

}  // namespace trigsim
