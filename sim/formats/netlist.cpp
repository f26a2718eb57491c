#include "sim/formats/netlist.hpp"

#include <fmt/ostream.h>

#include <cmath>

#include "models/analog/equations.hpp"

namespace trigsim {
namespace {

std::string response_of(Response response) {
  switch (response) {
    case Response::sigmoid: return "0.5 + 0.5 * tanh(0.5 * (x))";
    case Response::linear: return "min(max(x, 0), 1)";
    case Response::step: return "(x) > 0 ? 1 : 0";
    case Response::tanh: return "tanh(x)";
  }
  return {};
}

void write_amplifier(std::ostream& out, const Circuit& circuit, int neuron, double start_volts) {
  const int at = neuron % circuit.period();
  const int name = neuron + 1;
  const std::string target = fmt::format("{} * response({} * (v(u{}) - ({})))", circuit.swing,
                                         circuit.gain[at], name, circuit.offset[at]);
  if (circuit.lags()) {
    // The pole is a current into a small capacitor, behind a buffer.
    constexpr double farads = 1e-12;
    std::string rate = fmt::format("{} * ({} - v(a{}))", circuit.pole(), target, name);
    if (circuit.slew > 0) rate = fmt::format("min(max({0}, -{1}), {1})", rate, circuit.slew);
    fmt::print(out, "Ba{0} 0 a{0} I = {1} * {2}\n", name, farads, rate);
    fmt::print(out, "Ca{0} a{0} 0 {1}\n.ic v(a{0})={2}\n", name, farads, start_volts);
    fmt::print(out, "Ep{0} p{0} 0 a{0} 0 1\n", name);
  } else {
    fmt::print(out, "Bp{0} p{0} 0 V = {1}\n", name, target);
  }
  fmt::print(out, "En{0} n{0} 0 p{0} 0 -1\n", name);
}

void write_resistor(std::ostream& out, const Crossing& resistor, const std::string& node) {
  fmt::print(out, "R{0}_{1} {2} {3}{1} {4}\n", resistor.target + 1, resistor.source + 1, node,
             resistor.value > 0 ? 'p' : 'n', 1 / std::abs(resistor.value));
}

void write_ladder(std::ostream& out, const Ladder& ladder) {
  for (const std::vector<Crossing>& line : ladder.lines()) {
    std::string before = line.empty() ? "" : fmt::format("u{}", line.front().target + 1);
    for (std::size_t at = 0; at < line.size(); ++at) {
      const std::string node = fmt::format("w{}_{}", line[at].target + 1, line[at].source + 1);
      fmt::print(out, "R{0} {1} {0} {2}\n", node, before, ladder.ohms_before(line, at));
      write_resistor(out, line[at], node);
      before = node;
    }
  }
}

}  // namespace

void write_netlist(std::ostream& out, const Circuit& circuit, const Stimulus& stimulus,
                   Time duration) {
  fmt::print(out, "trigsim: a resistor grid of {} neurons and {} connections\n", circuit.size(),
             circuit.conductances.connections());
  out << "* Neuron k has the input line uk, the output pk and the inverted output nk.\n";
  fmt::print(out, ".func response(x) {{{}}}\n", response_of(circuit.response));

  Equations equations(circuit, stimulus.bias_amps);
  const CircuitState start = equations.state_at(stimulus.start_volts);
  const auto outputs = equations.outputs(start);
  for (int neuron = 0; neuron < circuit.size(); ++neuron) {
    const int at = neuron % circuit.period();
    const int name = neuron + 1;
    fmt::print(out, "\nC{0} u{0} 0 {1}\n", name, circuit.capacitance[at]);
    fmt::print(out, "Rleak{0} u{0} 0 {1}\n", name, 1 / circuit.leak[at]);
    fmt::print(out, "I{0} 0 u{0} {1}\n", name, stimulus.bias_amps[neuron]);
    fmt::print(out, ".ic v(u{})={}\n", name, start[neuron]);
    write_amplifier(out, circuit, neuron, outputs[neuron]);
  }

  out << "\n* Ri_j joins an output of neuron j to the input line of neuron i.\n";
  if (circuit.ladder) {
    write_ladder(out, *circuit.ladder);
  } else {
    for (const Crossing& resistor : circuit.conductances.crossings()) {
      write_resistor(out, resistor, fmt::format("u{}", resistor.target + 1));
    }
  }

  // At its default tolerances ngspice is off by millivolts.
  const double step = in_seconds(circuit.tau) / 100;
  fmt::print(out, "\n.options reltol=1e-6\n.tran {0} {1} 0 {0}\n", step, in_seconds(duration));
  for (int name = 1; name <= circuit.size(); ++name)
    fmt::print(out, ".save v(u{0}) v(p{0})\n", name);
  out << ".end\n";
}

}  // namespace trigsim
