#include "sim/system/driver.hpp"

#include <algorithm>
#include <chrono>
#include <exception>
#include <systemc>

namespace trigsim {
namespace {

constexpr Time shortest_step = 1us;
constexpr Time short_step = 100us;
// Keeps Ctrl-C prompt when a long idle stretch is followed by a busy one.
constexpr Time longest_step = 50ms;
constexpr auto host_time_per_step = 2ms;

// SystemC keeps only the text of an exception that leaves a process.
std::exception_ptr& escaped_exception() {
  static std::exception_ptr exception;
  return exception;
}

void handle_report(const sc_core::sc_report& report, const sc_core::sc_actions& /*actions*/) {
  if (report.get_severity() == sc_core::SC_INFO) return;
  if (!escaped_exception()) escaped_exception() = std::current_exception();
  throw report;  // NOLINT(misc-throw-by-value-catch-by-reference): what the kernel expects
}

Time advance(System& system, Time limit) {
  try {
    return system.advance(limit);
  } catch (const sc_core::sc_report&) {
    if (escaped_exception()) std::rethrow_exception(escaped_exception());
    throw;
  }
}

}  // namespace

RunEnd drive(System& system, const DriveOptions& options) {
  using HostClock = std::chrono::steady_clock;
  Time reached{};
  Time step = shortest_step;
  do {
    Time limit = std::min({reached + step, options.until, options.next_stop()});
    if (reached < options.short_steps.to) {
      limit = std::min(limit, std::max(reached + short_step, options.short_steps.from));
    }
    const auto started = HostClock::now();
    reached = advance(system, limit);
    if (options.on_step) options.on_step(reached);
    const bool quick = HostClock::now() - started < host_time_per_step;
    step = std::clamp<Time>(quick ? step * 2 : step / 2, shortest_step, longest_step);
    if (reached >= options.until) system.end({Ending::time_limit, "the run had not finished"});
  } while (!system.outcome());
  system.report();
  return {*system.outcome(), reached};
}

void silence_kernel() { sc_core::sc_report_handler::set_handler(handle_report); }

}  // namespace trigsim
