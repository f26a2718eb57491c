#pragma once

#include <functional>
#include <span>
#include <string>

#include "sim/formats/bitmap.hpp"
#include "sim/host/exchange.hpp"
#include "sim/report/results.hpp"

// Cells as the firmware packs them, and as a run reports them.
namespace trigsim::spot {

inline constexpr int word_bits = 32;

constexpr int groups_of(int size, int items) { return (items + size - 1) / size; }

// Appends bit `plane` of each cell, from the lowest bit of a new word on.
void append_bits(host::Words& words, std::span<const std::uint8_t> cells, int plane = 0);
// Appends the cells a byte each, and fills up the last word.
void append_bytes(host::Words& words, std::span<const std::uint8_t> cells);

// A report from a worker: y, x and the number of cells, and then its piece of that row.
struct RowReport {
  // Throws InputError unless the piece lies in `cells`, and has `size` words.
  RowReport(const host::Block& block, Bitmap& cells, int size);

  // From planes in the layout of row.occ, each of `row_words` and two more.
  void unpack(int planes, int row_words) const;

  std::span<std::uint8_t> piece;
  std::span<const std::int32_t> words;
};

void write_row(std::span<const std::uint8_t> cells, CsvWriter& table);
// A line of a CSV file for each row.
void write_cells(const Bitmap& cells, const std::string& file, Results& results);

// A large grid is shown by the sums of `shade` over squares of cells.
Picture picture_of(const Bitmap& cells, std::string title, std::string caption = {},
                   const std::function<double(int)>& shade = std::identity());

}  // namespace trigsim::spot
