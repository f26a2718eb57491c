#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "models/base/time.hpp"

namespace trigsim {

struct Signal {
  enum class Kind { bits, real, text };

  std::string path;  // names joined by dots, such as "controller.link1.out"
  Kind kind = Kind::bits;
  int width = 1;  // of bits; may exceed 64
};

using SignalId = std::uint32_t;

// Receives the changes of signals. Those of one signal come in time order; those of different
// signals need not. Every signal is zero or empty until it first changes.
class ProbeSink {
 public:
  virtual ~ProbeSink() = default;

  // Nothing when the signal is not wanted.
  virtual std::optional<SignalId> declare(const Signal& signal) = 0;
  // A real value comes as its bits.
  virtual void record(SignalId signal, Time time, std::uint64_t bits) = 0;
  // For more than 64 bits, the lowest word first.
  virtual void record(SignalId signal, Time time, std::span<const std::uint32_t> words) = 0;
  virtual void record(SignalId signal, Time time, std::string_view text) = 0;

  // Known before the run. A model may stay silent outside it, if it reports its state on entry.
  virtual TimeWindow window() const = 0;
  // A model that reports late registers here. When called, it reports everything before `now`.
  virtual void before_flush(std::function<void(Time now)> catch_up) = 0;
};

// One signal of a model. With no listener, a report costs one branch.
class Probe {
 public:
  Probe() = default;
  Probe(ProbeSink& sink, SignalId signal) : sink_(&sink), signal_(signal) {}

  explicit operator bool() const { return sink_ != nullptr; }

  void set(Time time, std::uint64_t bits) const { report(time, bits); }
  void set_real(Time time, double value) const { set(time, std::bit_cast<std::uint64_t>(value)); }
  void set_wide(Time time, std::span<const std::uint32_t> words) const { report(time, words); }
  void set_text(Time time, std::string_view text) const { report(time, text); }

 private:
  template <class Value>
  void report(Time time, Value value) const {
    if (sink_ != nullptr) sink_->record(signal_, time, value);
  }

  ProbeSink* sink_ = nullptr;
  SignalId signal_ = 0;
};

// A level of the signal hierarchy, where a model declares its probes. By default nobody listens.
class Scope {
 public:
  Scope() = default;
  explicit Scope(ProbeSink& sink) : sink_(&sink) {}

  Scope child(std::string_view name) const;

  Probe bits(std::string_view name, int width = 1) const;
  Probe real(std::string_view name) const;
  Probe text(std::string_view name) const;

  // Empty when nobody listens.
  TimeWindow window() const;
  void before_flush(std::function<void(Time now)> catch_up) const;

 private:
  Probe declare(std::string_view name, Signal::Kind kind, int width) const;

  ProbeSink* sink_ = nullptr;
  std::string prefix_;
};

}  // namespace trigsim
