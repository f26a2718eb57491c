#include "sim/system/chain/settings.hpp"

#include <fmt/format.h>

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
      {.name = "neural.watch",
       .help = "Segments whose voltages are traced, such as r3c40_r5c41",
       .list = true},
  };
}

}  // namespace

Schema trigger_settings() { return join({contiguity_keys(), neural_keys()}); }

Schema level2_settings() {
  return {
      {.name = "level2.logic",
       .fallback = "either",
       .help = "Which triggers must fire, in any slice, for level 2 to accept",
       .choices = {"either", "both", "contiguity", "neural"}},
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
  return {.rule = scenario.text("neural.rule") == "chain" ? NeuralRule::chain : NeuralRule::window,
          .threshold = static_cast<int>(scenario.integer("neural.threshold")),
          .tau = scenario.time("neural.tau"),
          .strobe = scenario.time("neural.strobe"),
          .step = scenario.time("neural.step"),
          .inhibition = scenario.real("neural.inhibition"),
          .bias = scenario.real("neural.bias"),
          .veto = scenario.real("neural.veto")};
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
  return {{"level2.needs.contiguity", logic == "both" || logic == "contiguity"},
          {"level2.needs.neural", logic == "both" || logic == "neural"},
          {"level2.back.to.back", scenario.flag("level2.back_to_back")}};
}

}  // namespace trigsim
