#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "models/base/probe.hpp"

namespace trigsim {

// The scope that holds all signals in a file.
inline constexpr std::string_view top_scope = "trigsim";

// The present value of a signal.
struct SignalValue {
  std::uint64_t bits = 0;  // a real, or up to 64 bits
  std::string text;        // text, or more than 64 bits as digits with the highest first

  bool operator==(const SignalValue&) const = default;
};

inline bool is_kept_as_text(const Signal& signal) {
  return signal.kind == Signal::Kind::text || signal.width > 64;
}

// A waveform file.
class WaveWriter {
 public:
  virtual ~WaveWriter() = default;

  // Signals are numbered in the order of their declaration.
  virtual void enter_scope(const std::string& name) = 0;
  virtual void leave_scope() = 0;
  virtual void declare(const std::string& name, const Signal& signal) = 0;

  // Times rise, and `changed` is ascending. The first call has every signal.
  virtual void write(Time time, std::span<const SignalId> changed,
                     std::span<const SignalValue> values) = 0;
  virtual std::int64_t bytes_written() const = 0;
  virtual void close(Time end) = 0;
};

std::unique_ptr<WaveWriter> open_vcd(const std::filesystem::path& file);
std::unique_ptr<WaveWriter> open_fst(const std::filesystem::path& file);
// Chrome's trace format. A text signal becomes a track of named slices, and any other a counter.
std::unique_ptr<WaveWriter> open_timeline(const std::filesystem::path& file);
// Each new value of a text signal becomes a line.
std::unique_ptr<WaveWriter> open_log(const std::filesystem::path& file, std::string_view header);

}  // namespace trigsim
