#include "sim/cli/execute.hpp"

#include <fmt/format.h>

#include "sim/cli/exit_status.hpp"
#include "sim/cli/interrupt.hpp"
#include "sim/cli/progress_line.hpp"
#include "sim/cli/run_folder.hpp"
#include "sim/cli/run_report.hpp"
#include "sim/cli/waveform.hpp"
#include "sim/scenario/writer.hpp"
#include "sim/system/driver.hpp"

namespace trigsim {
namespace {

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

RunEnd simulate(System& system, const Scenario& scenario, Tracer* tracer, bool shows_progress) {
  ProgressLine line(shows_progress);
  const auto on_step = [&](Time reached) {
    if (tracer != nullptr) tracer->flush(reached);
    line.update(system.progress(), reached);
    if (interrupted()) system.end({Ending::interrupted, "the results so far are kept"});
  };
  return drive(system,
               {.until = scenario.has("until") ? scenario.time("until") : never,
                .short_steps = tracer != nullptr ? tracer->window() : TimeWindow{never, never},
                .on_step = on_step});
}

}  // namespace

Engine apply_options(const RunOptions& options, Scenario& scenario) {
  if (!options.until.empty()) scenario.set("until", options.until, "--until");
  if (options.engine == "fast") return Engine::fast;
  if (options.engine == "reference") return Engine::reference;
  throw InputError("--engine", fmt::format("\"{}\" is not one of fast, reference", options.engine));
}

int execute(Scenario scenario, const SystemFactory& build, const RunOptions& options,
            Reporting reporting) {
  const Engine engine = apply_options(options, scenario);
  if (options.list_signals) {
    list_signals(scenario, build, engine, options);
    return exit_success;
  }
  Waveform::check(options);
  catch_interrupts();

  Results results;
  std::optional<RunFolder> folder;
  std::string settings;
  if (reporting == Reporting::full || !options.out.empty()) {
    results.events = folder.emplace(options).table("events.csv");
    results.table = [&](const std::string& name) { return folder->table(name); };
    if (reporting != Reporting::point) {
      settings = scenario_toml(scenario, keep_inputs(scenario, folder->path()));
    }
  }
  std::optional<Waveform> waveform;
  if (options.traces()) {
    waveform.emplace(plan_trace(scenario, build, engine, options), options,
                     folder ? &*folder : nullptr);
    results.on_span = [&](const EventSpan& span) { waveform->note(span); };
  }

  Tracer* tracer = waveform ? &waveform->tracer() : nullptr;
  const auto system = build({scenario, engine, waveform ? Scope(*tracer) : Scope(), results});
  if (waveform) waveform->start();
  const RunEnd end = simulate(*system, scenario, tracer, reporting == Reporting::full);
  const Ending ending = end.outcome.ending;
  if (reporting == Reporting::point && ending == Ending::interrupted) return exit_interrupted;
  // A run that ends by itself completes its last instant; one that is stopped does not begin it.
  const bool stopped = ending == Ending::time_limit || ending == Ending::interrupted;
  if (waveform) waveform->finish(end.time + Time{stopped ? 0 : 1}, results.deadline());

  const RunReport report(scenario, results, end);
  std::filesystem::path place;
  if (folder) {
    write_file(folder->path() / "summary.json", report.summary_json());
    if (reporting != Reporting::point) {
      write_file(folder->path() / "scenario.toml", settings);
      write_file(folder->path() / "report.html", page_html(report.page(settings)));
    }
    place = folder->commit();
  }
  if (reporting == Reporting::point) return exit_success;

  if (reporting == Reporting::full) {
    fmt::print("{}Results: {}\n", report.terminal_text(), printable(place));
  }
  if (waveform) {
    fmt::print(reporting == Reporting::full ? stdout : stderr, "{}\n",
               printable(fmt::format("{}", fmt::join(waveform->messages(place), "\n"))));
  }
  for (const auto& problem : report.problems()) tell(problem);
  return exit_status(end.outcome, report.problems().empty());
}

}  // namespace trigsim
