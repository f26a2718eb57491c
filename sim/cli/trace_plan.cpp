#include "sim/cli/trace_plan.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdio>
#include <memory>

#include "sim/cli/children.hpp"
#include "sim/cli/exit_status.hpp"
#include "sim/cli/interrupt.hpp"
#include "sim/cli/progress_line.hpp"
#include "sim/scenario/inputs.hpp"
#include "sim/scenario/quantity.hpp"
#include "sim/scenario/spelling.hpp"
#include "sim/system/driver.hpp"

namespace trigsim {
namespace {

// So that the first and last edges of an event show as edges.
constexpr Time event_margin = 1us;

// 2,000 cycles at 20 MHz, and a few of the triggers' deadlines.
constexpr Time lead_to_error = 100us;

struct Search {
  enum class Goal { number, slowest, late, error };

  Goal goal = Goal::number;
  std::int64_t number = 0;

  std::optional<EventSpan> found;
  std::optional<Time> error;
  std::int64_t first = 0;
  std::int64_t last = -1;
};

using Goal = Search::Goal;

Search parse_search(const Scenario& scenario) {
  const auto& event = scenario.text("trace.event");
  if (event == "slowest") return {Goal::slowest};
  if (event == "late") return {Goal::late};
  if (event == "error") return {Goal::error};
  try {
    return {Goal::number, parse_integer(event, "")};
  } catch (const InputError&) {
    throw scenario.error("trace.event",
                         fmt::format("\"{}\" is not a number, slowest, late or error", event));
  }
}

void search_run(const Scenario& scenario, const SystemFactory& build, Engine engine,
                Search& search) {
  Results results;
  results.on_span = [&](const EventSpan& span) {
    search.first = search.last < 0 ? span.event : std::min(search.first, span.event);
    search.last = std::max(search.last, span.event);
    const bool wanted = search.goal == Goal::late
                            ? span.latency > results.deadline().value_or(never)
                            : search.goal == Goal::number && span.event == search.number;
    if (wanted && !search.found) search.found = span;
  };
  const auto system = build({scenario, engine, Scope(), results});
  ProgressLine line(true);
  const auto [outcome, end] =
      drive(*system, {.until = scenario.has("until") ? scenario.time("until") : never,
                      .on_step = [&](Time reached) {
                        line.update(system->progress(), reached);
                        if (search.found || interrupted()) system->end({Ending::interrupted});
                      }});
  if (search.goal == Goal::slowest) search.found = results.slowest();
  const bool failed = outcome.ending == Ending::deadlock || outcome.ending == Ending::error_halt;
  if (search.goal == Goal::error && failed) search.error = end;
}

Search search_in_child(const Scenario& scenario, const SystemFactory& build, Engine engine) {
  const Search wanted = parse_search(scenario);
  for (const auto& input : inputs_of(scenario)) {
    if (is_other(input.path)) {
      throw scenario.error(input.key,
                           "tracing an event reads the input twice, which a pipe does not allow; "
                           "use a file, or --trace-from");
    }
  }
  void* memory =
      mmap(nullptr, sizeof(Search), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  const auto unmap = [](Search* shared) { munmap(shared, sizeof(Search)); };
  const std::unique_ptr<Search, decltype(unmap)> search(new (memory) Search(wanted), unmap);

  Children child;
  child.start([&] {
    // The guest talks to the user in the real run only, but a file can be read twice.
    const auto* keys = std::filesystem::is_regular_file("/dev/stdin") ? "/dev/stdin" : "/dev/null";
    if (std::freopen(keys, "r", stdin) == nullptr ||
        std::freopen("/dev/null", "w", stdout) == nullptr) {
      throw InputError("/dev/null", "cannot be opened");
    }
    search_run(scenario, build, engine, *search);
    return exit_success;
  });
  if (const int status = child.wait(); status != exit_success) throw EarlyExit{status};
  if (interrupted()) throw EarlyExit{exit_interrupted};
  return *search;
}

std::string time_text(Time time) {
  return format_number(in_seconds(floor<std::chrono::nanoseconds>(time)), Type::time);
}

}  // namespace

TracePlan plan_trace(Scenario scenario, const SystemFactory& build, Engine engine,
                     const RunOptions& options) {
  const bool event_given = !options.trace_event.empty();
  const bool times_given = !options.trace_from.empty() || !options.trace_to.empty();
  if (event_given && times_given) {
    throw InputError("--trace-event", "cannot be combined with --trace-from or --trace-to");
  }
  const auto take = [&](const std::string& key, const std::string& text) {
    if (!text.empty()) scenario.set("trace." + key, text, "--trace-" + key);
    return !text.empty() || (!event_given && !times_given && scenario.has("trace." + key));
  };

  TracePlan plan{.signals = signal_globs(options)};
  if (plan.signals.empty()) plan.signals = scenario.texts("trace.signals");
  take("limit", options.trace_limit);
  plan.max_bytes = scenario.integer("trace.limit");
  if (take("from", options.trace_from)) plan.window.from = scenario.time("trace.from");
  if (take("to", options.trace_to)) plan.window.to = scenario.time("trace.to");
  if (plan.window.to <= plan.window.from) {
    throw scenario.error("trace.to", "must be later than the start of the trace");
  }
  if (!take("event", options.trace_event)) return plan;

  const auto search = search_in_child(scenario, build, engine);
  if (search.found) {
    const auto [from, to] = search.found->window;
    plan.window = {std::max<Time>(from - event_margin, 0s), to + event_margin};
    plan.event = search.found->event;
  } else if (search.error) {
    plan.window = {std::max<Time>(*search.error - lead_to_error, 0s), never};
    plan.error = search.error;
  } else if (search.goal == Goal::late || search.goal == Goal::error) {
    // That is good news, and must not stop a scan.
    plan.window = {0s, 0s};
    plan.why_empty = search.goal == Goal::late
                         ? "No event missed a deadline, so the trace is empty."
                         : "There was no deadlock or error halt, so the trace is empty.";
  } else if (event_given) {
    throw InputError("--trace-event",
                     search.last < 0
                         ? "the run finishes no events"
                         : fmt::format("the run finishes no event {}; it has events from {} to {}",
                                       options.trace_event, search.first, search.last));
  }
  return plan;
}

std::vector<std::string> signal_globs(const RunOptions& options) {
  return split(fmt::format("{}", fmt::join(options.trace_signals, ",")), ',');
}

std::string window_text(TimeWindow window) {
  return time_text(window.from) + " to " + time_text(window.to);
}

}  // namespace trigsim
