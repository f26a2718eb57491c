#include "sim/cli/progress_line.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <vector>

namespace trigsim {
namespace {

constexpr auto clear_line = "\r\033[K";

}  // namespace

ProgressLine::ProgressLine(bool wanted) : wanted_(wanted && isatty(STDERR_FILENO) != 0) {}

ProgressLine::~ProgressLine() {
  if (shown_) std::fputs(clear_line, stderr);
}

void ProgressLine::update(const Progress& progress, Time simulated) {
  if (!wanted_ || HostClock::now() < due_) return;
  due_ = HostClock::now() + 200ms;
  shown_ = true;
  std::vector<std::string> parts;
  if (progress.total > 0) {
    parts.push_back(fmt::format("{} of {} {} ({} %)", progress.done, progress.total, progress.unit,
                                100 * progress.done / progress.total));
  } else if (progress.done > 0) {
    parts.push_back(fmt::format("{} {}", progress.done, progress.unit));
  }
  if (simulated > 0s) parts.push_back(fmt::format("{:.3f} s simulated", in_seconds(simulated)));
  fmt::print(stderr, "{}{}", clear_line, fmt::join(parts, ", "));
}

}  // namespace trigsim
