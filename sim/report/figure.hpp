#pragma once

#include <optional>
#include <string>
#include <vector>

namespace trigsim {

// A plot in report.html. Keep it to a few thousand points.
struct Chart {
  // A timeline has a bar along x for each category, made of the series laid end to end.
  enum class Style { line, points, bars, timeline };

  struct Axis {
    std::string label;
    bool logarithmic = false;  // a zero with an interval is then drawn as an upper limit
  };

  struct Series {
    std::string name;
    std::vector<double> x;
    std::vector<double> y;
    std::vector<double> low;  // with `high`, an interval around each y; may be empty
    std::vector<double> high;
  };

  std::string title;
  std::string caption;
  Style style = Style::line;
  Axis x;
  Axis y;
  std::vector<Series> series;
  std::vector<std::string> categories;  // names for the bars, in place of Series::x
  std::optional<double> x_limit;        // drawn as a dashed line, such as a deadline
};

// A drawing in report.html: a grid of cells, or lines and dots in any units with y upwards, which
// are scaled to fit. Colour 0 is grey, and 1, 2, ... are distinct colours.
struct Picture {
  struct Cells {
    int columns = 0;
    std::vector<double> values;  // row by row from the top
    bool labels = false;         // the values are colours, with 0 blank; otherwise shades
  };

  struct Line {
    double x1, y1, x2, y2;
    int colour = 1;
    double opacity = 1;
    std::string label;
  };

  struct Dot {
    double x, y;
    int colour = 0;
    std::string label;
    bool cross = false;
  };

  struct Tick {
    double at;
    std::string label;
  };

  struct Meaning {
    int colour;
    std::string text;
  };

  std::string title;
  std::string caption;
  Cells cells;  // under lines and dots, a cell is a unit square and the grid's lower left is 0, 0
  std::vector<Line> lines;
  std::vector<Dot> dots;
  std::vector<Tick> x_ticks;
  std::vector<Tick> y_ticks;
  std::vector<Meaning> legend;
  double stretch = 1;  // of y against x
  // Pictures that follow each other with one title and a tab each are shown one at a time.
  std::string tab;
  bool open = false;  // the tab that is shown at first
};

}  // namespace trigsim
