#include "sim/cli/execute.hpp"

#include <fmt/format.h>

#include "sim/cli/debug_console.hpp"
#include "sim/cli/exit_status.hpp"
#include "sim/cli/interrupt.hpp"
#include "sim/cli/progress_line.hpp"
#include "sim/cli/run_folder.hpp"
#include "sim/cli/run_report.hpp"
#include "sim/cli/watchers.hpp"
#include "sim/cli/waveform.hpp"
#include "sim/scenario/writer.hpp"
#include "sim/system/driver.hpp"

namespace trigsim {
namespace {

constexpr std::size_t profiled_nodes_on_page = 32;
constexpr std::size_t profile_rows_on_page = 20;

void list_signals(const Scenario& scenario, const SystemFactory& build, Engine engine,
                  const RunOptions& options) {
  Tracer tracer(SignalFilter(signal_globs(options)), {});
  Results results;
  const auto system = build({scenario, engine, Scope(tracer), results});
  for (const auto& [signal, glob] : tracer.signals()) {
    const bool real = signal.kind == Signal::Kind::real;
    const bool text = signal.kind == Signal::Kind::text;
    fmt::print("{:<48} {}\n", signal.path,
               real   ? "real"
               : text ? "text"
                      : fmt::to_string(signal.width));
  }
}

RunEnd simulate(System& system, const Scenario& scenario, Watchers& watchers, DebugConsole* console,
                bool shows_progress) {
  ProgressLine line(shows_progress);
  const auto on_step = [&](Time reached) {
    watchers.flush(reached);
    line.update(system.progress(), reached);
    if (console != nullptr) console->on_step(reached);
    if (interrupted()) system.end({Ending::interrupted, "the results so far are kept"});
  };
  return drive(system,
               {.until = scenario.has("until") ? scenario.time("until") : never,
                .short_steps = watchers.window(),
                .on_step = on_step,
                .next_stop = [&] { return console != nullptr ? console->next_stop() : never; }});
}

}  // namespace

Engine apply_options(const RunOptions& options, Scenario& scenario) {
  if (!options.until.empty()) scenario.set("until", options.until, "--until");
  if (options.engine == "fast") return Engine::fast;
  if (options.engine == "reference") return Engine::reference;
  throw InputError("--engine", fmt::format("\"{}\" is not one of fast, reference", options.engine));
}

int execute(Scenario scenario, const SystemFactory& build, const RunOptions& options,
            Reporting reporting, DebugConsole* console) {
  const Engine engine = apply_options(options, scenario);
  if (options.list_signals) {
    list_signals(scenario, build, engine, options);
    return exit_success;
  }
  Waveform::check(options);
  const bool has_folder = reporting == Reporting::full || !options.out.empty();
  Watchers::check(options, has_folder);
  catch_interrupts();

  Results results;
  std::optional<RunFolder> folder;
  std::string settings;
  if (has_folder) {
    results.events = folder.emplace(options).table("events.csv");
    results.table = [&](const std::string& name) { return folder->table(name); };
    if (reporting != Reporting::point) {
      settings = scenario_toml(scenario, keep_inputs(scenario, folder->path()));
    }
  }
  const TracePlan plan = options.traces() || options.logs()
                             ? plan_trace(scenario, build, engine, options)
                             : TracePlan();
  std::optional<Waveform> waveform;
  if (options.traces()) {
    waveform.emplace(plan, options, folder ? &*folder : nullptr);
    results.on_span = [&](const EventSpan& span) { waveform->note(span); };
  }

  Watchers watchers(options, plan, folder ? &*folder : nullptr,
                    waveform ? &waveform->tracer() : nullptr);
  const auto attach = [&](TransputerNetwork& network) {
    watchers.attach(network);
    if (console != nullptr) console->attach(network);
  };
  const auto system = build({scenario, engine, watchers.scope(), results, attach});
  if (waveform) waveform->start();
  watchers.start();
  if (console != nullptr) console->start(*system);
  const RunEnd end = simulate(*system, scenario, watchers, console, reporting == Reporting::full);
  const Ending ending = end.outcome.ending;
  if (reporting == Reporting::point && ending == Ending::interrupted) return exit_interrupted;
  // A run that ends by itself completes its last instant; one that is stopped does not begin it.
  const bool stopped = ending == Ending::time_limit || ending == Ending::interrupted;
  const Time over = end.time + Time{stopped ? 0 : 1};
  if (waveform) waveform->finish(over, results.deadline());
  watchers.finish(over);

  const RunReport report(scenario, results, end);
  std::filesystem::path place;
  if (folder) {
    write_file(folder->path() / "summary.json", report.summary_json());
    if (reporting != Reporting::point) {
      write_file(folder->path() / "scenario.toml", settings);
      Page page = report.page(settings);
      std::ranges::move(watchers.profile_tables(profiled_nodes_on_page, profile_rows_on_page),
                        std::back_inserter(page.tables));
      write_file(folder->path() / "report.html", page_html(page));
    }
    place = folder->commit();
  }
  if (reporting == Reporting::point) return exit_success;

  if (reporting == Reporting::full) {
    fmt::print("{}Results: {}\n", report.terminal_text(), printable(place));
  }
  std::FILE* const messages = reporting == Reporting::full ? stdout : stderr;
  std::fflush(stdout);
  fmt::print(messages, "{}", watchers.terminal_text(place));
  if (waveform) {
    fmt::print(messages, "{}\n",
               printable(fmt::format("{}", fmt::join(waveform->messages(place), "\n"))));
  }
  if (console != nullptr && console->has_quit()) return exit_success;
  for (const auto& problem : report.problems()) tell(problem);
  return exit_status(end.outcome, report.problems().empty());
}

}  // namespace trigsim
