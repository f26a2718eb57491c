#include "sim/formats/space_points.hpp"

#include <fmt/core.h>

#include <boost/icl/interval_set.hpp>
#include <cmath>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "models/detector/digitiser.hpp"
#include "sim/formats/point_layout.hpp"

namespace trigsim {
namespace {

// Watches the first points of a file for coordinates that are not in cm.
class ScaleCheck {
 public:
  explicit ScaleCheck(const Geometry& geometry) : geometry_(geometry) {}

  void add(const Vector3& point) {
    if (has_enough()) return;
    ++points_;
    in_cm_ += static_cast<int>(is_on_rows(point));
    in_mm_ += static_cast<int>(is_on_rows(point * 0.1));
    in_m_ += static_cast<int>(is_on_rows(point * 100));
    nearest_ = std::min(nearest_, point.transverse());
    farthest_ = std::max(farthest_, point.transverse());
  }

  bool has_enough() const { return points_ == 10'000; }

  void verify(const std::string& file) const {
    if (in_cm_ > 0 && 2 * std::max(in_mm_, in_m_) <= points_) return;
    const std::string advice =
        in_mm_ + in_m_ == 0
            ? "check that the columns are x, y and z in cm, with z along the beam"
            : fmt::format(
                  "the coordinates look like {0}metres: convert them to cm, or name the columns "
                  "x[{1}] y[{1}] z[{1}]",
                  in_mm_ > in_m_ ? "milli" : "", in_mm_ > in_m_ ? "mm" : "m");
    throw InputError(file, fmt::format("{} of {} points fall on the pad rows, at radii of {:g} to "
                                       "{:g} cm (theirs are {:.4g} to {:.4g}); {}",
                                       in_cm_, points_, geometry_.row_radius.front(),
                                       geometry_.row_radius.back(), nearest_, farthest_, advice));
  }

 private:
  bool is_on_rows(const Vector3& point) const {
    return geometry_.row_at(point.transverse()) && std::abs(point.z) <= geometry_.half_length;
  }

  Geometry geometry_;
  int points_ = 0;
  int in_cm_ = 0;
  int in_mm_ = 0;
  int in_m_ = 0;
  double nearest_ = HUGE_VAL;
  double farthest_ = 0;
};

// The labels of the events so far. Runs of whole numbers take no more room as they grow.
class SeenLabels {
 public:
  // False if it was there already.
  bool insert(const std::string& label) {
    const std::optional<double> value = parse_number(label);
    if (!value || std::abs(*value) > 1e15 || *value != std::floor(*value)) {
      return texts_.insert(label).second;
    }
    const auto number = static_cast<std::int64_t>(*value);
    if (boost::icl::contains(numbers_, number)) return false;
    numbers_.add(number);
    return true;
  }

 private:
  boost::icl::interval_set<std::int64_t> numbers_;
  std::unordered_set<std::string> texts_;
};

class SpacePointFile final : public EventFile {
 public:
  SpacePointFile(LineReader lines, const Geometry& geometry, FileCounts& counts)
      : lines_(std::move(lines)),
        layout_(read_layout(lines_)),
        digitiser_(geometry),
        scale_(geometry) {
    ++counts.space_points;
    const std::size_t known = layout_.axes.size() + (layout_.run_column ? 1 : 0);
    if (!layout_.event_column && layout_.columns > known) ++counts.undivided;
    find_row();
  }

  bool read(Event& event) override {
    if (lines_.at_end()) return false;
    const std::string event_label(label());
    const std::string run_label(run());
    const std::string name =
        run_label + (layout_.run_column && layout_.event_column ? ":" : "") + event_label;
    if (!labels_[run_label].insert(event_label)) {
      throw lines_.error(
          fmt::format("event {} appears again after other events; sort the rows by event", name));
    }
    points_.clear();
    for (; !lines_.at_end() && label() == event_label && run() == run_label;
         lines_.advance(), find_row()) {
      if (points_.size() == most_points_in_event) {
        throw lines_.error(fmt::format(
            "more than {} points in one event; an `event` column divides a file into events",
            most_points_in_event));
      }
      points_.push_back({coordinate(0), coordinate(1), coordinate(2)});
      scale_.add(points_.back());
    }
    if (lines_.at_end() || scale_.has_enough()) scale_.verify(lines_.file().string());

    event.origin = lines_.file().filename().string();
    if (!name.empty()) event.origin += ':' + name;
    event.weight = 1;
    digitiser_.digitise(points_, event);
    return true;
  }

 private:
  // Splits the first row of data from the current line on.
  void find_row() {
    for (; !lines_.at_end(); lines_.advance()) {
      const std::string_view line = lines_.line();
      if (is_comment(line) || line == layout_.header) continue;
      split_fields(line, layout_.separator, fields_);
      if (fields_.empty()) continue;
      // Blanks cannot mark an empty cell, so a short row of them has lost its alignment.
      const bool misaligned =
          layout_.separator == blank_separator && fields_.size() < layout_.columns;
      if (misaligned || fields_.size() > layout_.columns) {
        throw lines_.error(
            fmt::format("expected {} columns, but found {}", layout_.columns, fields_.size()));
      }
      return;
    }
  }

  std::string_view field(std::size_t column, std::string_view name) const {
    if (column >= fields_.size() || fields_[column].empty()) {
      throw lines_.error(fmt::format("the {} column is empty", name));
    }
    return fields_[column];
  }

  std::string_view label() const {
    return layout_.event_column ? field(*layout_.event_column, "event") : "";
  }

  std::string_view run() const {
    return layout_.run_column ? field(*layout_.run_column, "run") : "";
  }

  double coordinate(std::size_t axis) {
    const std::string_view text = field(layout_.axes[axis].column, {&axis_names[axis], 1});
    const std::optional<double> value = parse_number(text);
    if (!value) {
      throw lines_.error(
          fmt::format("{} is \"{:.40}\", which is not a number", axis_names[axis], text));
    }
    // Beside decimal points, the comma of 1,234 would mark thousands.
    has_points_ |= text.find('.') != std::string_view::npos;
    has_commas_ |= text.find(',') != std::string_view::npos;
    if (has_points_ && has_commas_) {
      throw lines_.error(fmt::format(
          "\"{}\": the file has both points and commas in its numbers; use one decimal mark",
          text));
    }
    return *value * layout_.axes[axis].unit;
  }

  LineReader lines_;
  PointLayout layout_;
  Digitiser digitiser_;
  ScaleCheck scale_;
  std::unordered_map<std::string, SeenLabels> labels_;  // of each run
  Fields fields_;
  std::vector<Vector3> points_;
  bool has_points_ = false;
  bool has_commas_ = false;
};

}  // namespace

std::unique_ptr<EventFile> read_space_points(LineReader lines, const Geometry& geometry,
                                             FileCounts& counts) {
  return std::make_unique<SpacePointFile>(std::move(lines), geometry, counts);
}

}  // namespace trigsim
