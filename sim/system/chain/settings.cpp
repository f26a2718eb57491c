#include "sim/system/chain/settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/system/events/settings.hpp"

namespace trigsim {
namespace {

Schema contiguity_keys() {
  return {
      {"contiguity.mask", Type::text, "w2",
       fmt::format(
           "The switches that a hit closes: {}, or a list such as \"V(-1,0) V(0,0) H(0,0)\"",
           fmt::join(mask_names(), ", "))},
      {"contiguity.clock", Type::frequency, "20MHz", "Clock of the contiguity processor", "1MHz",
       "25MHz"},
      {"contiguity.step_budget", Type::integer, "",
       "Steps after which a fill is cut short; without it, every fill runs to its end", "1",
       std::to_string(max_fill_steps)},
  };
}

// NeuralTrigger checks the ranges, some of which depend on each other.
Schema neural_keys() {
  return {
      {.name = "neural.rule",
       .fallback = "window",
       .help = "How a chip decides: enough neurons on in 8 columns, or head to tail",
       .choices = {"window", "chain"}},
      {"neural.threshold", Type::integer, "9", "Neurons that the rule asks for", "1", "100000"},
      {"neural.tau", Type::time, "1us", "Time constant of a neuron"},
      {"neural.strobe", Type::time, "8us", "From the complete image to the decision"},
      {"neural.step", Type::time, "100ns", "Time step of the circuit solver"},
      {"neural.inhibition", Type::real, "0.75", "Weight between segments that share an end"},
      {"neural.bias", Type::real, "0.05", "Bias of a segment with a hit at both ends"},
      {"neural.veto", Type::real, "20", "Taken off the bias for each end without a hit"},
      {"neural.pt", Type::energy, "", "Loads the chips for tracks of this pT alone; unset, for any",
       "250MeV", "10TeV"},
      {"neural.charge", Type::integer, "0", "The charge that goes with neural.pt; 0 for both", "-1",
       "1"},
      {"neural.type2", Type::real, "0.35",
       "With a set pT, the weight between segments that do not meet"},
      {.name = "neural.watch",
       .help = "Segments whose voltages are traced, such as r3c40_r5c41",
       .list = true},
  };
}

Schema study_keys() {
  return {
      {.name = "study.triggers",
       .help = "Further triggers that decide on the same events, side by side",
       .choices = panel_names(),
       .list = true},
      {"study.own_mask", Type::text, "",
       "The switches of the trigger `own`, as in contiguity.mask"},
      {"study.tracks", Type::integer, "1", "Tracks that `energy` must count in a slice", "1",
       "1000"},
      {"study.pt", Type::energy, "1GeV", "The pT that `curvature` is loaded for, with both charges",
       "250MeV", "10TeV"},
      {"study.road_pt", Type::energy, "250MeV", "The least pT that the roads follow", "1MeV",
       "10TeV"},
      {"study.road_rows", Type::integer, "12", "Rows that need a hit in a `road`", "1", "16"},
      {"study.narrow_road_rows", Type::integer, "11", "Rows that need a hit in a `narrow_road`",
       "1", "16"},
  };
}

}  // namespace

Schema trigger_settings() { return join({contiguity_keys(), neural_keys(), study_keys()}); }

Schema level2_settings() {
  return {
      {.name = "level2.logic",
       .fallback = "either",
       .help = "Which triggers must fire for level 2 to accept",
       .choices = {"either", "both", "contiguity", "neural"}},
      {"level2.tracks", Type::integer, "1",
       "Tracks that a trigger must count, by slices or sectors, to fire", "1", "12"},
      {"level2.merge", Type::flag, "true", "Count two neighbouring slices or sectors as one track"},
      {"level2.prescale", Type::integer, "1", "Accept one in this many of the events that pass",
       "1", "1000000000"},
      {"level2.timeout", Type::time, "",
       "From the contiguity word until the controller decides on it alone; in whole us", "1us",
       "1s"},
      {"level2.back_to_back", Type::flag, "false",
       "Count the contiguity trigger only when two of its paths end opposite each other in phi"},
      {"level2.deadline", Type::time, "39us", "Verdicts after this are reported as late", ">0us"},
  };
}

ContiguityProgram read_contiguity_program(const Scenario& scenario) {
  ContiguityProgram program{
      parse_mask(scenario.text("contiguity.mask"), scenario.place("contiguity.mask"))};
  if (scenario.has("contiguity.step_budget")) {
    program.step_budget = static_cast<int>(scenario.integer("contiguity.step_budget"));
  }
  return program;
}

NeuralSettings read_neural_settings(const Scenario& scenario) {
  NeuralSettings settings{
      .rule = scenario.text("neural.rule") == "chain" ? NeuralRule::chain : NeuralRule::window,
      .threshold = static_cast<int>(scenario.integer("neural.threshold")),
      .tau = scenario.time("neural.tau"),
      .strobe = scenario.time("neural.strobe"),
      .step = scenario.time("neural.step"),
      .inhibition = scenario.real("neural.inhibition"),
      .bias = scenario.real("neural.bias"),
      .veto = scenario.real("neural.veto"),
      .type2 = scenario.real("neural.type2")};
  if (scenario.has("neural.pt")) {
    settings.helices = bends_at(geometry_of(scenario), scenario.real("neural.pt"),
                                static_cast<int>(scenario.integer("neural.charge")));
  }
  return settings;
}

PanelSettings read_panel_settings(const Scenario& scenario) {
  PanelSettings settings{.triggers = scenario.texts("study.triggers"),
                         .geometry = geometry_of(scenario),
                         .neural = read_neural_settings(scenario),
                         .pt = scenario.real("study.pt"),
                         .tracks = static_cast<int>(scenario.integer("study.tracks"))};
  for (const std::string& name : settings.triggers) {
    if (std::ranges::count(settings.triggers, name) > 1) {
      throw scenario.error("study.triggers", fmt::format("names {} twice", name));
    }
  }
  if (scenario.has("study.own_mask")) {
    settings.own_mask =
        parse_mask(scenario.text("study.own_mask"), scenario.place("study.own_mask"));
  } else if (std::ranges::count(settings.triggers, "own") > 0) {
    throw scenario.error("study.triggers", "own needs its switches in study.own_mask");
  }
  settings.road.rows = static_cast<int>(scenario.integer("study.road_rows"));
  settings.narrow_road.rows = static_cast<int>(scenario.integer("study.narrow_road_rows"));
  settings.road.least_pt = settings.narrow_road.least_pt = scenario.real("study.road_pt");
  return settings;
}

std::vector<Segment> read_watched_segments(const Scenario& scenario) {
  std::vector<Segment> segments;
  for (const std::string& text : scenario.texts("neural.watch")) {
    segments.push_back(parse_segment(text, scenario.place("neural.watch")));
  }
  return segments;
}

FirmwareConstants level2_constants(const Scenario& scenario) {
  const std::string& logic = scenario.text("level2.logic");
  const Time timeout = scenario.has("level2.timeout") ? scenario.time("level2.timeout") : Time{};
  if (timeout % 1us != Time::zero()) {
    throw scenario.error("level2.timeout",
                         "must be in whole us, the tick of the controller's timer");
  }
  return {{"level2.tracks", scenario.integer("level2.tracks")},
          {"level2.merge", scenario.flag("level2.merge")},
          {"level2.prescale", scenario.integer("level2.prescale")},
          {"level2.timeout.us", std::int64_t{timeout / 1us}},
          {"level2.needs.contiguity", logic == "both" || logic == "contiguity"},
          {"level2.needs.neural", logic == "both" || logic == "neural"},
          {"level2.back.to.back", scenario.flag("level2.back_to_back")}};
}

}  // namespace trigsim
