#include "models/analog/kernels.hpp"

#include <algorithm>

#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/analog/kernels.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace trigsim::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<double> doubles;

template <Response response>
void amplify_as(const Circuit& circuit, const double* HWY_RESTRICT inputs,
                double* HWY_RESTRICT outputs) {
  const int period = circuit.period();
  const double swing = circuit.swing;
  const double* gain = circuit.gain.data();
  const double* offset = circuit.offset.data();
  for (int base = 0; base < circuit.size(); base += period) {
    for (int at = 0; at < period; ++at) {
      outputs[base + at] = swing * respond(response, gain[at] * (inputs[base + at] - offset[at]));
    }
  }
}

void amplify(const Circuit& circuit, const double* inputs, double* outputs) {
  switch (circuit.response) {
    case Response::sigmoid: return amplify_as<Response::sigmoid>(circuit, inputs, outputs);
    case Response::linear: return amplify_as<Response::linear>(circuit, inputs, outputs);
    case Response::step: return amplify_as<Response::step>(circuit, inputs, outputs);
    case Response::tanh: return amplify_as<Response::tanh>(circuit, inputs, outputs);
  }
}

HWY_INLINE void advance(double* HWY_RESTRICT values, double factor,
                        const double* HWY_RESTRICT rates, int count) {
  const int lanes = static_cast<int>(hn::Lanes(doubles));
  int at = 0;
  for (; at + lanes <= count; at += lanes) {
    const auto change = hn::Mul(hn::LoadU(doubles, rates + at), hn::Set(doubles, factor));
    hn::StoreU(hn::Add(hn::LoadU(doubles, values + at), change), doubles, values + at);
  }
  for (; at < count; ++at) values[at] += rates[at] * factor;
}

// The first amplifier from `source` on whose output is not zero, or `size`.
HWY_INLINE int next_active(const double* outputs, int source, int size) {
  if (source < size && outputs[source] != 0) return source;
  const int lanes = static_cast<int>(hn::Lanes(doubles));
  for (; source + lanes <= size; source += lanes) {
    const auto active = hn::Ne(hn::LoadU(doubles, outputs + source), hn::Zero(doubles));
    if (!hn::AllFalse(doubles, active)) return source + hn::FindFirstTrue(doubles, active);
  }
  while (source < size && outputs[source] == 0) ++source;
  return source;
}

void accumulate(const Grid& grid, const double* HWY_RESTRICT outputs, double* HWY_RESTRICT sums) {
  const int size = grid.size();
  const int period = grid.period();
  const int* targets = grid.targets().data();
  const double* values = grid.values().data();
  for (int source = next_active(outputs, 0, size); source < size;
       source = next_active(outputs, source + 1, size)) {
    const double output = outputs[source];
    if (period < size) {
      grid.for_each_target(source,
                           [&](int target, double value) { sums[target] += value * output; });
      continue;
    }
    const Grid::Fan fan = grid.fans()[source];
    for (int at = fan.begin; at < fan.band_begin; ++at) sums[targets[at]] += values[at] * output;
    if (fan.band_begin == fan.end) continue;
    advance(sums + targets[fan.band_begin], output, values + fan.band_begin,
            fan.band_end - fan.band_begin);
    for (int at = fan.band_end; at < fan.end; ++at) sums[targets[at]] += values[at] * output;
  }
}

void charge(const Circuit& circuit, const double* per_farad, const double* inputs,
            double* HWY_RESTRICT amps) {
  const int period = circuit.period();
  const double* load = circuit.load.data();
  for (int base = 0; base < circuit.size(); base += period) {
    for (int at = 0; at < period; ++at) {
      amps[base + at] = (amps[base + at] - load[at] * inputs[base + at]) * per_farad[at];
    }
  }
}

}  // namespace trigsim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trigsim::kernels {

HWY_EXPORT(amplify);
HWY_EXPORT(accumulate);
HWY_EXPORT(charge);
HWY_EXPORT(advance);

void amplify(const Circuit& circuit, std::span<const double> inputs, std::span<double> outputs) {
  HWY_DYNAMIC_DISPATCH(amplify)(circuit, inputs.data(), outputs.data());
}

void accumulate(const Grid& grid, std::span<const double> outputs, std::span<double> sums) {
  HWY_DYNAMIC_DISPATCH(accumulate)(grid, outputs.data(), sums.data());
}

void charge(const Circuit& circuit, std::span<const double> per_farad,
            std::span<const double> inputs, std::span<double> amps) {
  HWY_DYNAMIC_DISPATCH(charge)(circuit, per_farad.data(), inputs.data(), amps.data());
}

void advance(std::span<double> values, double factor, std::span<const double> rates) {
  HWY_DYNAMIC_DISPATCH(advance)(values.data(), factor, rates.data(), std::ssize(values));
}

}  // namespace trigsim::kernels
#endif
