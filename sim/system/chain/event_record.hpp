#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "models/contiguity/lattice.hpp"
#include "sim/system/chain/crossings.hpp"
#include "sim/system/chain/stopwatch.hpp"

namespace trigsim {

// Which parts of the chain a run has.
struct ChainParts {
  bool contiguity = false;
  bool neural = false;
  bool level2 = false;
  bool level3 = false;
};

// What became of one event. Latencies run from its crossing.
struct EventRecord {
  std::int64_t event = 0;
  std::string origin;
  double weight = 1;
  std::int64_t hits = 0;
  std::int64_t crossing = 0;
  std::optional<DeadCause> lost;  // it found the chain busy, and the rest is unset

  ContiguityResult contiguity;
  Time contiguity_latency{};
  std::uint16_t neural_slices = 0;
  Time neural_latency{};
  std::vector<std::uint16_t> study_slices;  // for each of study.triggers

  // By level 2, or by a trigger that runs alone.
  bool accepted = false;
  bool prescaled = false;  // it passed, but was not among those let through
  bool timed_out = false;  // the verdict did not wait for the neural word
  Time latency{};
  StageTimes stages{};

  std::optional<int> tracks;  // level 3's answer
  Time level3_latency{};
};

}  // namespace trigsim
