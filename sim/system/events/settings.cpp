#include "sim/system/events/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "models/detector/generated_events.hpp"
#include "sim/formats/event_files.hpp"

namespace trigsim {
namespace {

// A setting of the detector, whose default is the model's.
struct Number {
  std::string_view key;
  double* value;
  Type type;
  std::string_view min;
  std::string_view max;
  std::string_view help;
};

std::vector<Number> numbers_of(DetectorConfig& config) {
  Geometry& geometry = config.geometry;
  return {
      {"detector.hit_efficiency", &config.hit_efficiency, Type::real, "0", "1",
       "Chance that a simulated track gives a hit on a row"},
      {"detector.noise", &config.noise, Type::real, "0", "1",
       "Chance that a cell is on, in simulated events"},
      {"detector.noise_clusters", &config.noise_clusters, Type::real, "0", "1000",
       "Mean number of noise clusters in a simulated event"},
      {"detector.hot_cells", &config.hot_cells, Type::real, "0", "1",
       "Fraction of the cells that are on in every simulated event"},
      {"detector.dead_cells", &config.dead_cells, Type::real, "0", "1",
       "Fraction of the row and column positions that never give a simulated hit"},
      {"detector.rphi_resolution", &config.rphi_resolution, Type::length, "0cm", "10cm",
       "Smearing of a hit along its row"},
      {"detector.z_resolution", &config.z_resolution, Type::length, "0cm", "10cm",
       "Smearing of a hit along the beam"},
      {"detector.two_hit_resolution", &config.two_hit_resolution, Type::length, "0cm", "10cm",
       "Distance within which two hits of a row merge"},
      {"detector.material", &config.material, Type::real, "0", "1",
       "Radiation lengths that scatter a track before the first row"},
      {"detector.field", &geometry.field, Type::field, "0.1T", "4T", "Solenoid field"},
      // The read-out words have room for 163 cm.
      {"detector.half_length", &geometry.half_length, Type::length, "10cm", "160cm",
       "Distance from the middle to each end plate"},
      {"detector.crack_half_width", &geometry.crack_half_width, Type::length, "0cm", "20cm",
       "Distance from a sector boundary within which hits are lost"},
      {"detector.slice_reach", &geometry.slice_reach, Type::real, "0.01", "10",
       "Largest z/r that the theta slices divide"},
      {"detector.slice_overlap", &geometry.slice_overlap, Type::real, "0", "10",
       "How far a slice extends into each neighbour, in slices"},
  };
}

std::string mixture_key(std::string_view source) {
  return fmt::format("events.mixture.{}", source);
}

Schema source_settings() {
  Schema schema{
      {.name = "events.source",
       .fallback = "z-decay",
       .help = "Generator of the events",
       .choices = {source_names.begin(), source_names.end()}},
      {.name = "events.count",
       .type = Type::integer,
       .fallback = "100",
       .help = "Number of events to generate; files are read to their end",
       .min = "1"},
      {.name = "events.files",
       .type = Type::file,
       .help = "Space-point files, HepMC files or folders of them, in place of a generator",
       .list = true},
      {.name = "events.rate",
       .type = Type::frequency,
       .help = "Mean rate of events on random crossings; unset, each waits for a free chain",
       .min = "1Hz"},
      {.name = "events.pt",
       .type = Type::energy,
       .fallback = fmt::format("{}GeV", GunConfig{}.pt),
       .help = "Transverse momentum of the gun's track",
       .min = "1MeV",
       .max = "10TeV"},
      {.name = "events.charge",
       .type = Type::integer,
       .fallback = "0",
       .help = "Charge of the gun's track; 0 gives either at random",
       .min = "-1",
       .max = "1"},
      {.name = "events.vertex_z",
       .type = Type::length,
       .fallback = "0cm",
       .help = "Where along the beam the gun's track starts",
       .min = "-10m",
       .max = "10m"}};
  for (const std::string_view source : source_names) {
    schema.push_back({.name = mixture_key(source),
                      .type = Type::frequency,
                      .help = fmt::format(
                          "Rate of {} events in a mixture, which replaces events.source", source),
                      .min = "0Hz"});
  }
  return schema;
}

Schema detector_settings() {
  DetectorConfig defaults;
  const Geometry& geometry = defaults.geometry;
  Schema schema{{.name = "detector.cracks",
                 .type = Type::flag,
                 .fallback = fmt::format("{}", defaults.cracks),
                 .help = "Whether simulated hits are lost between the sectors"},
                {.name = "detector.sectors",
                 .type = Type::integer,
                 .fallback = std::to_string(geometry.sectors),
                 .help = "Number of sectors; the first is centred on the x axis",
                 .min = "1",
                 .max = "144"},
                {.name = "detector.row_radii",
                 .type = Type::length,
                 .fallback = fmt::format("{:g}cm", fmt::join(geometry.row_radius, "cm,")),
                 .help = "Radii of the 16 pad rows, from the inside",
                 .min = "10cm",
                 .max = "200cm",
                 .list = true},
                {.name = "detector.drift_speed",
                 .type = Type::speed,
                 .fallback = fmt::format("{}cm/us", geometry.drift_speed),
                 .help = "Speed of the electrons towards the end plates",
                 .min = "0.1cm/us",
                 .max = "1000cm/us"}};
  for (const Number& number : numbers_of(defaults)) {
    const std::string_view unit = number.max.substr(number.max.find_last_of("0123456789") + 1);
    schema.push_back({.name = std::string(number.key),
                      .type = number.type,
                      .fallback = fmt::format("{}{}", *number.value, unit),
                      .help = std::string(number.help),
                      .min = std::string(number.min),
                      .max = std::string(number.max)});
  }
  return schema;
}

DetectorConfig detector_of(const Scenario& scenario) {
  DetectorConfig config;
  for (const Number& number : numbers_of(config)) *number.value = scenario.real(number.key);
  config.cracks = scenario.flag("detector.cracks");
  config.geometry.sectors = static_cast<int>(scenario.integer("detector.sectors"));
  config.geometry.drift_speed = scenario.real("detector.drift_speed") / 1e6;

  const std::vector<double> radii = scenario.reals("detector.row_radii");
  const auto too_close = [](double inner, double outer) { return outer - inner < 1; };
  if (radii.size() != pad_rows || std::ranges::adjacent_find(radii, too_close) != radii.end()) {
    throw scenario.error("detector.row_radii",
                         "needs 16 radii, each at least 1 cm more than the one before");
  }
  std::ranges::copy(radii, config.geometry.row_radius.begin());
  return config;
}

// Empty unless some source has a rate.
std::vector<SourceShare> mixture_of(const Scenario& scenario) {
  std::vector<SourceShare> mixture;
  for (std::size_t source = 0; source < source_names.size(); ++source) {
    const std::string key = mixture_key(source_names[source]);
    if (scenario.has(key) && scenario.real(key) > 0) {
      mixture.push_back({static_cast<Source>(source), scenario.real(key)});
    }
  }
  return mixture;
}

}  // namespace

Schema event_settings() { return join({source_settings(), detector_settings()}); }

Geometry geometry_of(const Scenario& scenario) { return detector_of(scenario).geometry; }

std::unique_ptr<EventStream> open_events(const Scenario& scenario, FileCounts* counts) {
  const DetectorConfig detector = detector_of(scenario);
  if (const auto files = scenario.files("events.files"); !files.empty()) {
    return read_events(files, detector, scenario.seed(), counts);
  }
  SourceConfig source{.mixture = mixture_of(scenario),
                      .gun = {.pt = scenario.real("events.pt"),
                              .charge = static_cast<int>(scenario.integer("events.charge")),
                              .vertex_z = scenario.real("events.vertex_z")}};
  if (source.mixture.empty()) {
    const auto* name = std::ranges::find(source_names, scenario.text("events.source"));
    source.mixture = {{static_cast<Source>(name - source_names.begin())}};
  }
  return generate_events(source, detector, scenario.seed(), scenario.integer("events.count"));
}

std::optional<Frequency> event_rate(const Scenario& scenario) {
  if (scenario.has("events.rate")) return scenario.frequency("events.rate");
  double total = 0;
  for (const SourceShare& part : mixture_of(scenario)) total += part.share;
  if (total == 0) return std::nullopt;
  return Frequency{std::max(std::llround(total), 1LL)};
}

void report_drops(const DropCounts& dropped, Results& results) {
  for (std::size_t reason = 0; reason < drop_names.size(); ++reason) {
    results.set(fmt::format("dropped.{}", drop_names[reason]), dropped.counts[reason]);
  }
}

}  // namespace trigsim
