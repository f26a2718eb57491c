#include "sim/system/display/lattice_picture.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/contiguity/lattice_state.hpp"

namespace trigsim {
namespace {

enum Colour { dead = 0, live = 1, broken = 2, arrived = 3, hit = 5 };

constexpr double column_degrees = 360.0 / phi_columns;
// Shorter paths are everywhere: any hit on the first rows starts one.
constexpr int least_marked_row = 4;

class LatticeDrawing {
 public:
  LatticeDrawing(const Image& image, const ContiguityProgram& program)
      : image_(image), state_(inspect_lattice(image, program)) {
    while (reach_ + 1 < pad_rows && state_.live.rows[reach_ + 1] != Image::Row{}) ++reach_;
  }

  // The outermost row with a live node.
  int reach() const { return reach_; }
  bool fired() const { return reach_ == pad_rows - 1; }

  Picture picture() const {
    Picture picture{.caption = caption(),
                    .cells = {.columns = phi_columns, .labels = true},
                    .legend = {{hit, "hit"},
                               {dead, "closed switch"},
                               {live, "closed and live"},
                               {broken, "path broke"},
                               {arrived, "path arrived"}},
                    .stretch = 2};
    for (int row = pad_rows - 1; row >= 0; --row) {
      for (int column = 0; column < phi_columns; ++column) draw_node(row, column, picture);
      if (row % 5 == 0) picture.y_ticks.push_back({row + 0.5, fmt::format("row {}", row)});
    }
    for (int degrees = 0; degrees <= 360; degrees += 30) {
      picture.x_ticks.push_back({degrees / column_degrees, fmt::format("{}°", degrees)});
    }
    return picture;
  }

 private:
  bool is_live(int row, int column) const {
    return state_.live.test(row, (column + phi_columns) % phi_columns);
  }

  // A live node that no neighbour outruns.
  bool ends_path(int row, int column) const {
    if (!is_live(row, column) || row == 0 || row < std::min(least_marked_row, reach_)) return false;
    if (row == pad_rows - 1) return true;
    if (is_live(row + 1, column)) return false;
    for (const int side : {-1, 1}) {
      for (int step = 1; step < phi_columns && is_live(row, column + side * step); ++step) {
        if (is_live(row + 1, column + side * step)) return false;
      }
    }
    return true;
  }

  void draw_node(int row, int column, Picture& picture) const {
    const double x = column + 0.5;
    const double y = row + 0.5;
    const int colour = is_live(row, column) ? live : dead;
    picture.cells.values.push_back(image_.test(row, column) ? hit : 0);
    if (state_.vertical.test(row, column)) picture.lines.push_back({x, y, x, y + 1, colour});
    if (state_.horizontal.test(row, column)) {
      const bool wraps = column + 1 == phi_columns;
      picture.lines.push_back({x, y, wraps ? phi_columns : x + 1, y, colour});
      if (wraps) picture.lines.push_back({0, y, 0.5, y, colour});
    }
    if (ends_path(row, column)) {
      const bool across = row == pad_rows - 1;
      picture.dots.push_back(
          {.x = x, .y = y, .colour = across ? arrived : broken, .cross = !across});
    }
  }

  std::string caption() const {
    if (reach_ == 0) return "Not fired: no path leaves row 0.";
    int column = 0;
    while (!is_live(reach_, column)) ++column;
    return fmt::format("{} row {}, at phi = {:g}°.",
                       fired() ? "Fired: a path reaches" : "Not fired: the longest path breaks at",
                       reach_, column * column_degrees);
  }

  const Image& image_;
  LatticeState state_;
  int reach_ = 0;
};

}  // namespace

std::vector<Picture> lattice_pictures(const std::string& title, const Images& images,
                                      const ContiguityProgram& program) {
  std::vector<Picture> pictures;
  std::vector<std::pair<int, std::size_t>> interest;
  for (int slice = 0; slice < theta_slices; ++slice) {
    const LatticeDrawing drawing(images[slice], program);
    Picture& picture = pictures.emplace_back(drawing.picture());
    picture.title = title;
    picture.tab = fmt::format("slice {}{}", slice, drawing.fired() ? " ✓" : "");
    interest.emplace_back(drawing.reach(), picture.lines.size());
  }
  pictures[std::ranges::max_element(interest) - interest.begin()].open = true;
  return pictures;
}

}  // namespace trigsim
