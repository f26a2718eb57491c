#include "sim/trace/view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "models/base/input_error.hpp"
#include "sim/files/output_file.hpp"

namespace trigsim {
namespace {

constexpr std::size_t max_shown_signals = 400;
constexpr int marker_count = 26;
constexpr double wave_pixels = 1000;  // of a window 1400 wide, less the names and a margin
constexpr std::string_view waveform_tag = "[dumpfile] \"";

// GTKWave's trace flags.
constexpr unsigned hexadecimal = 0x2;
constexpr unsigned decimal = 0x4;
constexpr unsigned binary = 0x8;
constexpr unsigned right_justified = 0x20;
constexpr unsigned blank = 0x200;
constexpr unsigned analog_steps = 0x8000;
constexpr unsigned analog_stretch = 0x20000;
constexpr unsigned analog_full_scale = 0x80000;
constexpr unsigned group_begin = 0x800000;
constexpr unsigned group_end = 0x1000000;

struct Group {
  std::string scope;
  int glob;
  std::vector<Signal> signals;
};

// A later glob may return to a scope, and then starts another group.
std::vector<Group> groups_of(const std::vector<ChosenSignal>& signals) {
  std::multimap<int, const Signal*> by_glob;
  for (const auto& [signal, glob] : signals) by_glob.emplace(glob, &signal);
  std::vector<Group> groups;
  for (std::size_t shown = 0; const auto& [glob, signal] : by_glob) {
    if (shown++ == max_shown_signals) break;
    const auto dot = signal->path.rfind('.');
    const auto scope =
        dot == std::string::npos ? std::string(top_scope) : signal->path.substr(0, dot);
    auto group = std::ranges::find_if(groups, [&, from = glob](const Group& other) {
      return other.scope == scope && (other.glob == from || &other == &groups.back());
    });
    if (group == groups.end()) group = groups.insert(group, {scope, glob});
    group->signals.push_back(*signal);
  }
  return groups;
}

std::string trace_lines(const Signal& signal) {
  const auto name = fmt::format("{}.{}", top_scope, signal.path);
  if (signal.kind == Signal::Kind::real) {
    return fmt::format("@{:x}\n{}\n@{:x}\n-\n", right_justified | analog_steps | analog_full_scale,
                       name, analog_stretch);
  }
  if (signal.kind == Signal::Kind::text || signal.width == 1) {
    return fmt::format("@{:x}\n{}\n", right_justified | binary, name);
  }
  const bool counts = name.ends_with("steps") || name.ends_with("trial") ||
                      name.ends_with("stored") || name.ends_with("_on") || name.ends_with("event");
  return fmt::format("@{:x}\n{}[{}:0]\n", right_justified | (counts ? decimal : hexadecimal), name,
                     signal.width - 1);
}

std::string position_lines(const View& view) {
  // At zoom z, 200 pixels span 2^-z units of time.
  const auto span = static_cast<double>((view.shown.to - view.shown.from).count());
  const double zoom = -std::log2(std::max(span, wave_pixels) * 200 / wave_pixels);
  std::vector<std::int64_t> times(marker_count, -1);
  std::string names;
  for (int index = 0; const auto& marker : view.markers) {
    names += fmt::format("[markername] {:c}{}\n", 'A' + index, marker.name);
    times.at(index++) = marker.time.count();
  }
  return fmt::format("[timestart] {}\n*{:f} -1 {}\n{}", view.shown.from.count(), zoom,
                     fmt::join(times, " "), names);
}

}  // namespace

std::string gtkwave_file(const View& view, const std::filesystem::path& waveform) {
  auto text = fmt::format("{}{}\"\n[size] 1400 900\n[sst_expanded] 0\n[signals_width] 260\n{}",
                          waveform_tag, waveform.string(), position_lines(view));
  for (const auto& group : groups_of(view.signals)) {
    text += fmt::format("@{:x}\n-{}\n", blank | group_begin, group.scope);
    for (const auto& signal : group.signals) text += trace_lines(signal);
    text += fmt::format("@{:x}\n-{}\n", blank | group_end, group.scope);
  }
  return text;
}

std::filesystem::path waveform_of(const std::filesystem::path& save_file) {
  const auto text = read_file(save_file);
  const auto tag = text.find(waveform_tag);
  if (tag == std::string::npos) throw InputError(save_file, "names no waveform");
  const auto start = tag + waveform_tag.size();
  const auto end = text.rfind('"', text.find('\n', start));
  return save_file.parent_path() / text.substr(start, end - start);
}

}  // namespace trigsim
