#pragma once

#include <cmath>

namespace trigsim {

// An amplifier's output, as a fraction of its swing, against its amplified input x.
enum class Response {
  sigmoid,  // 1 / (1 + exp(-x))
  linear,   // x, held between 0 and 1
  step,     // 1 when x is positive, otherwise 0
  tanh,     // from -1 to 1
};

inline double respond(Response response, double x) {
  switch (response) {
    case Response::sigmoid: return 1 / (1 + std::exp(-x));
    case Response::linear: return x > 1 ? 1 : (x > 0 ? x : 0);
    case Response::step: return x > 0 ? 1 : 0;
    case Response::tanh: return std::tanh(x);
  }
  return 0;
}

// The integral of the inverse response up to `output`, which is Hopfield's term for finite gain.
inline double inverse_integral(Response response, double output) {
  const auto x_log_x = [](double x) { return x > 0 ? x * std::log(x) : 0; };
  switch (response) {
    case Response::sigmoid: return x_log_x(output) + x_log_x(1 - output);
    case Response::linear: return output * output / 2;
    case Response::step: return 0;
    case Response::tanh: return (x_log_x(1 + output) + x_log_x(1 - output)) / 2;
  }
  return 0;
}

// A neuron is on above the middle of its range.
constexpr bool is_on(Response response, double output) {
  return output > (response == Response::tanh ? 0 : 0.5);
}

}  // namespace trigsim
