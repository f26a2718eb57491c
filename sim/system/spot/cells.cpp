#include "sim/system/spot/cells.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/base/input_error.hpp"

namespace trigsim::spot {
namespace {

constexpr int header_words = 3;
constexpr int longest_picture_side = 512;

void append_fields(host::Words& words, std::span<const std::uint8_t> cells, int low_bit, int bits) {
  const std::size_t first = words.size();
  words.resize(first + groups_of(word_bits / bits, cells.size()));
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const int field = cells[at] >> low_bit & ((1 << bits) - 1);
    words[first + at * bits / word_bits] |= field << at * bits % word_bits;
  }
}

}  // namespace

void append_bits(host::Words& words, std::span<const std::uint8_t> cells, int plane) {
  append_fields(words, cells, plane, 1);
}

void append_bytes(host::Words& words, std::span<const std::uint8_t> cells) {
  append_fields(words, cells, 0, 8);
}

RowReport::RowReport(const host::Block& block, Bitmap& cells, int size) {
  const host::Words& all = block.words;
  if (std::ssize(all) != header_words + size || std::min({all[0], all[1], all[2]}) < 0 ||
      all[0] >= cells.height || all[2] > cells.width - all[1]) {
    throw InputError(fmt::format("the firmware's report {:?}", block.name),
                     "it is not a piece of a row of this automaton");
  }
  piece = cells.row(all[0]).subspan(all[1], all[2]);
  words = std::span(all).subspan(header_words);
}

void RowReport::unpack(int planes, int row_words) const {
  for (int x = 0; x < std::ssize(piece); ++x) {
    const int bit = x / row_words % word_bits;
    piece[x] = 0;
    for (int plane = 0; plane < planes; ++plane) {
      piece[x] |= (words[plane * (row_words + 2) + 1 + x % row_words] >> bit & 1) << plane;
    }
  }
}

void write_row(std::span<const std::uint8_t> cells, CsvWriter& table) {
  std::vector<CsvWriter::Cell> line(cells.size());
  std::ranges::transform(cells, line.begin(), [](std::int64_t cell) { return cell; });
  table.row(line);
}

void write_cells(const Bitmap& cells, const std::string& file, Results& results) {
  CsvWriter table = results.table(file);
  for (int y = 0; y < cells.height; ++y) write_row(cells.row(y), table);
}

Picture picture_of(const Bitmap& cells, std::string title, std::string caption,
                   const std::function<double(int)>& shade) {
  const int side = groups_of(longest_picture_side, std::max(cells.width, cells.height));
  const int columns = groups_of(side, cells.width);
  std::vector<double> sums(columns * groups_of(side, cells.height));
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < cells.width; ++x)
      sums[y / side * columns + x / side] += shade(cells.at(x, y));
  }
  return {std::move(title), std::move(caption), {columns, std::move(sums)}};
}

}  // namespace trigsim::spot
