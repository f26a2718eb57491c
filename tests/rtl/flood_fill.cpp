#include "tests/rtl/flood_fill.hpp"

#include <algorithm>

namespace trigsim::test {
namespace {

int wrap(int column) { return (column + phi_columns) % phi_columns; }

// Plain arrays, because tests are built without optimisation.
class Graph {
 public:
  Graph(const Image& image, const Mask& mask) {
    for (int row = 0; row < pad_rows; ++row) {
      const std::uint64_t* words = image.rows[row].data();
      for (int column = 0; column < phi_columns; ++column) {
        if ((words[column / 64] >> column % 64 & 1) == 0) continue;
        for (const Switch& entry : mask) {
          if (row + entry.rows < 0 || row + entry.rows >= pad_rows) continue;
          (entry.horizontal ? round_ : out_)[row + entry.rows][wrap(column + entry.columns)] = true;
        }
      }
    }
  }

  void search(int slice, int budget, ContiguityResult& result) {
    for (int column = 0; column < phi_columns; ++column) visit(0, column, 0);
    for (int next = 0; next < found_; ++next) {
      const auto [row, column, distance] = queue_[next];
      if (distance > budget) {
        result.cut_short = true;
        return;
      }
      result.steps = std::max(result.steps, distance);
      if (row == pad_rows - 1) {
        result.slices |= 1 << slice;
        result.sectors |= 1 << column / 12;
      } else if (out_[row][column]) {
        visit(row + 1, column, distance + 1);
      }
      if (row > 0 && out_[row - 1][column]) visit(row - 1, column, distance + 1);
      if (round_[row][column]) visit(row, wrap(column + 1), distance + 1);
      if (round_[row][wrap(column - 1)]) visit(row, wrap(column - 1), distance + 1);
    }
  }

 private:
  struct Node {
    int row, column, distance;
  };

  void visit(int row, int column, int distance) {
    if (!seen_[row][column]) queue_[found_++] = {row, column, distance};
    seen_[row][column] = true;
  }

  bool out_[pad_rows][phi_columns] = {};
  bool round_[pad_rows][phi_columns] = {};
  bool seen_[pad_rows][phi_columns] = {};
  Node queue_[pad_rows * phi_columns];
  int found_ = 0;
};

}  // namespace

ContiguityResult flood_fill(const Images& images, const ContiguityProgram& program) {
  ContiguityResult result;
  for (int slice = 0; slice < theta_slices; ++slice) {
    Graph(images[slice], program.mask).search(slice, program.step_budget, result);
  }
  return result;
}

}  // namespace trigsim::test
