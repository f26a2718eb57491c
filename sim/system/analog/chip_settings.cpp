#include "sim/system/analog/chip_settings.hpp"

namespace trigsim {
namespace {

Schema design_settings() {
  return {
      ranged_key("analog.tau", Type::time, "1us", "1ns", "1ms", "Time constant of an input line"),
      ranged_key("analog.capacitance", Type::capacitance, "10pF", ">0F", "1000uF",
                 "Capacitance of an input line"),
      ranged_key("analog.swing", Type::voltage, "1V", "1mV", "100V", "An amplifier's full output"),
  };
}

Schema imperfection_settings() {
  return {
      ranged_key("analog.chip", Type::integer, "0", "0", "1000000000",
                 "Which chip of the batch: with the seed, it fixes the faults"),
      ranged_key("analog.weight_bits", Type::integer, "0", "0", "32",
                 "Bits in a weight's magnitude; 0 for exact weights"),
      {.name = "analog.untrimmed",
       .type = Type::flag,
       .fallback = "false",
       .help = "Give every line the same leak, so that its resistors' load is not evened out"},
      ranged_key("analog.scatter", Type::real, "0", "0", "1", "Relative spread of the resistors"),
      ranged_key("analog.stuck_open", Type::real, "0", "0", "1",
                 "Fraction of the resistors that are missing"),
      ranged_key("analog.stuck_on", Type::real, "0", "0", "1",
                 "Fraction of the resistors stuck at the largest conductance"),
      ranged_key("analog.gain_error", Type::real, "0", "-0.99", "10",
                 "Relative error in the gain of all the amplifiers"),
      ranged_key("analog.gain_spread", Type::real, "0", "0", "1",
                 "Relative spread of the amplifiers' gains"),
      ranged_key("analog.offset", Type::voltage, "0V", "0V", "100V",
                 "Spread of the amplifiers' input offsets"),
      ranged_key("analog.bandwidth", Type::frequency, "0Hz", "0Hz", "10GHz",
                 "Bandwidth of an amplifier; 0Hz for no limit"),
      ranged_key("analog.slew", Type::slew_rate, "0V/us", "0V/us", "1000V/ns",
                 "Slew rate of an amplifier; 0V/us for no limit"),
      ranged_key("analog.temperature", Type::real, "0", "0", "1e9",
                 "Kelvin, for the resistors' thermal noise"),
      ranged_key("analog.line_resistance", Type::resistance, "0ohm", "0ohm", "1Gohm",
                 "Resistance of an input line from one crossing to the next"),
  };
}

Schema solver_settings() {
  return {
      ranged_key("analog.limit", Type::time, "100us", "1ps", "1s",
                 "A chip that is still moving by then has failed to settle"),
      ranged_key("analog.settled_within", Type::real, "0.001", "1e-9", "1",
                 "How near to rest each amplified input must be"),
      ranged_key("analog.tolerance", Type::real, "1e-6", "1e-12", "0.1",
                 "Error allowed in an amplified input in one adaptive step"),
      ranged_key("analog.step", Type::time, "0s", "0s", "1ms",
                 "Use Euler's method with this step; 0s leaves the choice to the solver"),
  };
}

}  // namespace

Key ranged_key(std::string name, Type type, std::string fallback, std::string min, std::string max,
               std::string help) {
  return {std::move(name), type,           std::move(fallback),
          std::move(help), std::move(min), std::move(max)};
}

Key file_key(std::string name, std::string help) {
  return {.name = std::move(name), .type = Type::file, .help = std::move(help)};
}

Schema chip_settings() {
  return join({design_settings(), imperfection_settings(), solver_settings()});
}

ChipSetup chip_setup(const Scenario& scenario) {
  if (scenario.real("analog.stuck_open") + scenario.real("analog.stuck_on") > 1) {
    throw scenario.error("analog.stuck_on", "and analog.stuck_open add up to more than 1");
  }
  return {.design = {.tau = scenario.time("analog.tau"),
                     .capacitance = scenario.real("analog.capacitance"),
                     .swing = scenario.real("analog.swing")},
          .flaws = {.weight_bits = int_of(scenario, "analog.weight_bits"),
                    .untrimmed = scenario.flag("analog.untrimmed"),
                    .scatter = scenario.real("analog.scatter"),
                    .stuck_open = scenario.real("analog.stuck_open"),
                    .stuck_on = scenario.real("analog.stuck_on"),
                    .gain_error = scenario.real("analog.gain_error"),
                    .gain_spread = scenario.real("analog.gain_spread"),
                    .offset_spread = scenario.real("analog.offset"),
                    .bandwidth = scenario.real("analog.bandwidth"),
                    .slew = scenario.real("analog.slew"),
                    .temperature = scenario.real("analog.temperature"),
                    .segment_ohms = scenario.real("analog.line_resistance")},
          .solver = {.limit = scenario.time("analog.limit"),
                     .tolerance = scenario.real("analog.tolerance"),
                     .settled_within = scenario.real("analog.settled_within"),
                     .step = scenario.time("analog.step")},
          .seed = {scenario.seed(), static_cast<std::uint64_t>(scenario.integer("analog.chip"))}};
}

Schema amplifier_settings() {
  return {{.name = "analog.response",
           .fallback = "sigmoid",
           .help = "An amplifier's output against its input",
           .choices = {"sigmoid", "linear", "step", "tanh"}},
          ranged_key("analog.gain", Type::real, "1", "1e-6", "1e6",
                     "Factor on a neuron's input, inside its response")};
}

Response amplifier_response(const Scenario& scenario) {
  return choice_of<Response>(scenario, "analog.response");
}

}  // namespace trigsim
