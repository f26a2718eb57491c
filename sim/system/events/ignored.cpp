#include "sim/system/events/ignored.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>

#include "models/detector/generated_events.hpp"
#include "sim/system/events/settings.hpp"

namespace trigsim {
namespace {

class IgnoredSettings {
 public:
  IgnoredSettings(const Scenario& scenario, Results& results)
      : scenario_(scenario), defaults_(event_settings()), results_(results) {}

  void add(std::initializer_list<std::string_view> keys, std::string_view cause) {
    for (const std::string_view key : keys) {
      if (!scenario_.has(key)) continue;
      const std::string note = fmt::format("{} has no effect: {}.", key, cause);
      // The summary goes by the value alone, so that a run from scenario.toml writes the same one.
      const bool changed = is_changed(key);
      if (changed) results_.set(fmt::format("ignored.{}", key), note);
      if (changed || scenario_.place(key).starts_with("--")) results_.notes.push_back(note);
    }
  }

 private:
  bool is_changed(std::string_view key) const {
    if (key == "events.count") return false;  // every shipped scenario has its own
    if (!defaults_.has(key)) return true;
    const Type type = find_key(scenario_.schema(), key)->type;
    if (type == Type::text || type == Type::flag) return scenario_.text(key) != defaults_.text(key);
    if (type == Type::integer) return scenario_.integer(key) != defaults_.integer(key);
    return scenario_.real(key) != defaults_.real(key);
  }

  const Scenario& scenario_;
  Scenario defaults_;
  Results& results_;
};

}  // namespace

void report_ignored(const Scenario& scenario, const FileCounts& files, Results& results) {
  IgnoredSettings ignored(scenario, results);
  const auto has_rate = [&](std::string_view source) {
    const std::string key = fmt::format("events.mixture.{}", source);
    return scenario.has(key) && scenario.real(key) > 0;
  };
  const bool from_files = scenario.has("events.files");
  const bool mixed = std::ranges::any_of(source_names, has_rate);
  if (from_files) {
    ignored.add({"events.source", "events.count"}, "the events come from files, read to their end");
  } else if (mixed) {
    ignored.add({"events.source"}, "events.mixture replaces it");
  }
  if (from_files || !(mixed ? has_rate("gun") : scenario.text("events.source") == "gun")) {
    ignored.add({"events.pt", "events.charge", "events.vertex_z"}, "only the source gun uses it");
  }
  if (files.space_points > 0 && files.hepmc == 0) {
    ignored.add({"detector.hit_efficiency", "detector.noise", "detector.noise_clusters",
                 "detector.hot_cells", "detector.dead_cells", "detector.rphi_resolution",
                 "detector.z_resolution", "detector.two_hit_resolution", "detector.material",
                 "detector.cracks"},
                "space points are taken as measured");
  }
  if (files.undivided > 0) {
    results.notes.push_back(fmt::format(
        "{} of the files had unknown columns and no event column, so their rows were not divided "
        "into events. If a column numbers the events, name it \"event\".",
        files.undivided));
    results.set("ignored.columns", results.notes.back());
  }
}

}  // namespace trigsim
