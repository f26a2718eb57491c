#pragma once

#include <vector>

#include "models/base/probe.hpp"

namespace trigsim {

// Passes each report to those of its sinks that want the signal.
class FanOut final : public ProbeSink {
 public:
  explicit FanOut(std::vector<ProbeSink*> sinks) : sinks_(std::move(sinks)) {}

  std::optional<SignalId> declare(const Signal& signal) override;
  void record(SignalId signal, Time time, std::uint64_t bits) override;
  void record(SignalId signal, Time time, std::span<const std::uint32_t> words) override;
  void record(SignalId signal, Time time, std::string_view text) override;
  TimeWindow window() const override;
  void before_flush(std::function<void(Time)> catch_up) override;

 private:
  struct Route {
    ProbeSink* sink;
    SignalId signal;
  };

  std::vector<ProbeSink*> sinks_;
  std::vector<std::vector<Route>> routes_;
};

}  // namespace trigsim
