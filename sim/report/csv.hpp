#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "models/base/time.hpp"

namespace trigsim {

// Streams rows of comma-separated values. Text is written so that a spreadsheet keeps it as text.
class CsvWriter {
 public:
  // Empty, a number, a time (written in exact nanoseconds) or text.
  using Cell = std::variant<std::monostate, std::int64_t, double, Time, std::string_view>;
  using Output = std::function<void(std::string_view line)>;

  // Without an output, rows are dropped.
  CsvWriter() = default;
  explicit CsvWriter(Output output) : output_(std::move(output)) {}

  void row(std::span<const Cell> cells);
  void row(std::initializer_list<Cell> cells) { row(std::span(cells.begin(), cells.size())); }

 private:
  Output output_;
  std::string line_;
};

}  // namespace trigsim
