#include <fmt/format.h>
#include <sched.h>

#include "sim/cli/children.hpp"
#include "sim/cli/execute.hpp"
#include "sim/cli/exit_status.hpp"
#include "sim/cli/interrupt.hpp"
#include "sim/cli/progress_line.hpp"
#include "sim/cli/scan_folder.hpp"
#include "sim/cli/scenario_options.hpp"
#include "sim/cli/shell_word.hpp"
#include "sim/scan/points.hpp"
#include "sim/scenario/quantity.hpp"
#include "sim/scenario/spelling.hpp"

namespace trigsim {
namespace {

constexpr int max_jobs = 4096;

// A batch system may allow fewer cores than the machine has.
int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

struct Shard {
  std::int64_t number = 1;
  std::int64_t count = 1;

  // In turns, since the cost of a point tends to grow along an axis.
  bool has(int point) const { return point % count == number - 1; }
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
    arguments.optional("--jobs", "N", jobs_, "Points to run at once; by default one a core");
    arguments.optional("--shard", "I/N", shard_, "Run only share I of N, counting from 1");
    options_.declare(arguments);
    arguments.example(
        "trigsim scan contiguity --set events.source=gun --vary events.pt=0.2GeV:3GeV:0.2GeV");
    arguments.example("trigsim scan delphi --vary seed=1:100:1 --shard 3/10 --out seeds");
  }

  int run() override {
    auto scenario = scenario_.load();
    apply_options(options_, scenario);
    const auto build = kind_of(scenario).build;
    if (options_.list_signals) return execute(scenario, build, options_, Reporting::quiet);
    const auto grid = make_grid(scenario);
    const auto shard = parse_shard(shard_);
    if (!shard_.empty() && (options_.out.empty() || options_.overwrite)) {
      throw InputError("--shard", "needs the same --out for every share, and no --overwrite");
    }
    const int jobs = job_count();

    catch_interrupts();
    const ScanFolder folder(scenario, grid, options_);
    auto points = folder.unfinished_points();
    std::erase_if(points, [&](int point) { return !shard.has(point); });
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
  Grid make_grid(const Scenario& scenario) const {
    if (variations_.empty()) throw InputError("scan", "give at least one --vary KEY=VALUES");
    Grid grid;
    for (const auto& variation : variations_) {
      const auto [key, values] = parse_assignment(variation, "--vary");
      grid.vary(scenario, key, values);
    }
    return grid;
  }

  int job_count() const {
    const auto jobs = jobs_.empty() ? usable_cores() : parse_integer(jobs_, "--jobs");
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

  static int report_unfinished(const ScanFolder& folder, std::vector<int> missing, int size) {
    constexpr std::size_t most_named = 12;
    const auto count = missing.size();
    missing.resize(std::min(count, most_named));
    for (int& point : missing) ++point;
    fmt::print(
        "{} of {} points are finished. Still to run: {}{}\n"
        "The same command with --out {} goes on from here; the last point completes scan.csv.\n",
        size - count, size, fmt::join(missing, ", "), count > most_named ? ", ..." : "",
        shell_word(folder.path()));
    return interrupted() ? exit_interrupted : exit_success;
  }

  ScenarioOptions scenario_;
  RunOptions options_;
  std::vector<std::string> variations_;
  std::string jobs_;
  std::string shard_;
};

}  // namespace

std::unique_ptr<Command> scan_command() { return std::make_unique<Scan>(); }

}  // namespace trigsim
