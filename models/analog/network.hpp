#pragma once

#include <vector>

#include "models/analog/grid.hpp"
#include "models/analog/response.hpp"

namespace trigsim {

// A problem in the papers' form, with no units: tau dv/dt = -v + T f(gain v) + I.
struct Network {
  Grid weights;  // T
  Response response = Response::sigmoid;
  double gain = 1;
  std::vector<double> bias;   // I
  std::vector<double> start;  // v at time 0

  int size() const { return weights.size(); }
};

}  // namespace trigsim
