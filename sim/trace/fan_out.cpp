#include "sim/trace/fan_out.hpp"

#include <algorithm>

namespace trigsim {

std::optional<SignalId> FanOut::declare(const Signal& signal) {
  std::vector<Route> routes;
  for (ProbeSink* sink : sinks_) {
    if (const auto id = sink->declare(signal)) routes.push_back({sink, *id});
  }
  if (routes.empty()) return std::nullopt;
  routes_.push_back(std::move(routes));
  return routes_.size() - 1;
}

void FanOut::record(SignalId signal, Time time, std::uint64_t bits) {
  for (const Route& route : routes_[signal]) route.sink->record(route.signal, time, bits);
}

void FanOut::record(SignalId signal, Time time, std::span<const std::uint32_t> words) {
  for (const Route& route : routes_[signal]) route.sink->record(route.signal, time, words);
}

void FanOut::record(SignalId signal, Time time, std::string_view text) {
  for (const Route& route : routes_[signal]) route.sink->record(route.signal, time, text);
}

TimeWindow FanOut::window() const {
  TimeWindow all{never, Time::min()};
  for (const ProbeSink* sink : sinks_) {
    all = {std::min(all.from, sink->window().from), std::max(all.to, sink->window().to)};
  }
  return all;
}

void FanOut::before_flush(std::function<void(Time)> catch_up) {
  for (ProbeSink* sink : sinks_) sink->before_flush(catch_up);
}

}  // namespace trigsim
