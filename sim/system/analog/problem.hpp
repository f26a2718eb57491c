#pragma once

#include <memory>
#include <string>
#include <vector>

#include "models/analog/chip_setup.hpp"
#include "models/base/probe.hpp"
#include "sim/report/results.hpp"
#include "sim/scenario/scenario.hpp"

namespace trigsim {

// Something for the analog chip to solve, in one or more trials. The trials run in order, and then
// again on any further chip.
class Problem {
 public:
  struct Verdict {
    bool right = false;
    CsvWriter::Cell figure;  // for events.csv
  };

  virtual ~Problem() = default;

  virtual int trials() const = 0;
  // Turns the network of the trial before into this one's. True if the weights changed.
  virtual bool program(int trial, Network& network) = 0;
  virtual void adjust(ChipDesign& /*design*/) const {}
  // For hardware that works beside the chip: its probes, and the time at which a trial starts.
  virtual void declare(const Scope& /*scope*/) {}
  virtual void begin(Time /*time*/) {}
  // Called at the start and after each step of the run's first trial.
  virtual void watch(Transient& /*run*/) {}
  virtual Verdict judge(int trial, Transient& run) = 0;
  // Called only if a trial was judged.
  virtual void report(Results& results) const = 0;
};

struct ProblemKind {
  std::string name;
  std::string description;
  std::string figure;  // the heading of Verdict::figure
  Schema schema;
  std::unique_ptr<Problem> (*pose)(const Scenario& scenario);
};

template <class Posed>
std::unique_ptr<Problem> pose(const Scenario& scenario) {
  return std::make_unique<Posed>(scenario);
}

ProblemKind own_network_problem();
ProblemKind tour_problem();
ProblemKind mass_problem();
ProblemKind track_problem();
ProblemKind cluster_problem();
ProblemKind memory_problem();
ProblemKind filter_problem();

// Counted from 1, as users count.
std::vector<std::int64_t> from_one(const std::vector<int>& indices);
// The values as shades, in rows as long as makes the picture nearly square.
Picture shaded(std::string title, std::vector<double> values, std::string caption = {});

}  // namespace trigsim
