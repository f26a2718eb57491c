#include "models/contiguity/lattice.hpp"

#include <algorithm>
#include <span>

#include "models/contiguity/lattice_state.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/contiguity/lattice.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace trigsim::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Each lane works on one slice. A row is three words of 48 columns, so that all rotate alike.
constexpr int most_lanes = 8;
constexpr int words = 3;
constexpr int word_columns = phi_columns / words;
constexpr std::uint64_t full_word = (std::uint64_t{1} << word_columns) - 1;

using Tag = hn::CappedTag<std::uint64_t, most_lanes>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag;

struct Row {
  HWY_ALIGN std::uint64_t bits[words][most_lanes];

  Vector word(int index) const { return hn::Load(tag, bits[index]); }
  void set(int index, Vector value) { hn::Store(value, tag, bits[index]); }

  // That word of the row once it has been turned by `columns`, either way.
  Vector turned(int index, int columns) const {
    const int upper = columns >= 0 ? index : (index + 1) % words;
    const int lower = (upper + words - 1) % words;
    const int shift = columns >= 0 ? columns : word_columns + columns;
    return hn::And(hn::Or(hn::ShiftLeftSame(word(upper), shift),
                          hn::ShiftRightSame(word(lower), word_columns - shift)),
                   hn::Set(tag, full_word));
  }
};

using Plane = std::array<Row, pad_rows>;

// The lattices of as many slices as a vector has lanes.
class Lattices {
 public:
  Lattices(std::span<const Image> images, const Mask& mask)
      : images_(images), mask_(mask), sideways_(std::ranges::any_of(mask, &Switch::horizontal)) {
    for (int word = 0; word < words; ++word) live_[0].set(word, hn::Set(tag, full_word));
  }

  // Fills until nothing grows or the budget is spent, and adds the outcome to `result`.
  void fill(int budget, int first_slice, ContiguityResult& result) {
    const int steps = spread_for(budget);
    read_out(first_slice, result);
    result.steps = std::max(result.steps, steps);
    result.cut_short |= steps == budget && spread(steps + 1);
  }

  // Fills likewise, and returns the first lane.
  LatticeState inspect(int budget) {
    spread_for(budget);
    close_switches_through(pad_rows - 1);
    LatticeState state{first_lane(vertical_), first_lane(horizontal_), first_lane(live_)};
    state.vertical.rows.back() = {};
    return state;
  }

 private:
  static Image first_lane(const Plane& plane) {
    Image image;
    for (int row = 0; row < pad_rows; ++row) {
      const auto& bits = plane[row].bits;
      image.rows[row] = {bits[0][0] | bits[1][0] << 48, bits[1][0] >> 16 | bits[2][0] << 32,
                         bits[2][0] >> 32};
    }
    return image;
  }

  int spread_for(int budget) {
    int steps = 0;
    while (steps < budget && spread(steps + 1)) ++steps;
    return steps;
  }

  // Most fills die within a few rows, so a row is loaded and switched only once it is reached.
  void load_through(int last_row) {
    for (; loaded_ <= std::min(last_row, pad_rows - 1); ++loaded_) {
      auto& bits = hits_[loaded_].bits;
      for (std::size_t lane = 0; lane < images_.size(); ++lane) {
        const Image::Row& row = images_[lane].rows[loaded_];
        bits[0][lane] = row[0] & full_word;
        bits[1][lane] = (row[0] >> 48 | row[1] << 16) & full_word;
        bits[2][lane] = row[1] >> 32 | row[2] << 32;
      }
    }
  }

  void close_switches_through(int last_row) {
    load_through(last_row + max_mask_rows);
    for (; closed_ <= last_row; ++closed_) {
      for (const Switch& entry : mask_) {
        const int source = closed_ - entry.rows;
        if (source < 0 || source >= pad_rows) continue;
        Row& row = (entry.horizontal ? horizontal_ : vertical_)[closed_];
        for (int word = 0; word < words; ++word) {
          row.set(word, hn::Or(row.word(word), hits_[source].turned(word, entry.columns)));
        }
      }
    }
  }

  // Takes one step in place. False when no lattice gained a node.
  bool spread(int step) {
    // Step n reaches no further than row n, and without horizontal switches it changes no other.
    const int first_row = sideways_ ? 1 : step;
    const int last_row = std::min(step, pad_rows - 1);
    if (first_row > last_row) return false;
    close_switches_through(last_row);

    Vector gained = hn::Zero(tag);
    Row inner = live_[first_row - 1];
    for (int row = first_row; row <= last_row; ++row) {
      const Row before = live_[row];
      Row leaving;
      for (int word = 0; word < words; ++word) {
        leaving.set(word, hn::And(before.word(word), horizontal_[row].word(word)));
      }
      for (int word = 0; word < words; ++word) {
        Vector reached = hn::And(inner.word(word), vertical_[row - 1].word(word));
        if (row < last_row) {
          reached = hn::OrAnd(reached, live_[row + 1].word(word), vertical_[row].word(word));
        }
        if (sideways_) {
          reached = hn::OrAnd(hn::Or(reached, leaving.turned(word, 1)), before.turned(word, -1),
                              horizontal_[row].word(word));
        }
        gained = hn::Or(gained, hn::AndNot(before.word(word), reached));
        live_[row].set(word, hn::Or(before.word(word), reached));
      }
      inner = before;
    }
    return !hn::AllTrue(tag, hn::Eq(gained, hn::Zero(tag)));
  }

  void read_out(int first_slice, ContiguityResult& result) const {
    constexpr int width = phi_columns / phi_sectors;
    const auto& ends = live_.back().bits;
    for (std::size_t lane = 0; lane < images_.size(); ++lane) {
      if ((ends[0][lane] | ends[1][lane] | ends[2][lane]) == 0) continue;
      result.slices |= 1 << (first_slice + lane);
      for (int column = 0; column < phi_columns; column += width) {
        const std::uint64_t sector = ends[column / word_columns][lane] >> column % word_columns;
        if (sector % (1 << width) != 0) result.sectors |= 1 << column / width;
      }
    }
  }

  Plane hits_{}, vertical_{}, horizontal_{}, live_{};
  std::span<const Image> images_;
  const Mask& mask_;
  bool sideways_;
  int loaded_ = 0;
  int closed_ = 0;
};

ContiguityResult fill_in_lanes(const Images& images, const ContiguityProgram& program) {
  ContiguityResult result;
  const int lanes = static_cast<int>(hn::Lanes(tag));
  for (int first = 0; first < theta_slices; first += lanes) {
    Lattices(std::span(images).subspan(first, std::min(lanes, theta_slices - first)), program.mask)
        .fill(program.step_budget, first, result);
  }
  return result;
}

LatticeState inspect_in_lane(const Image& image, const ContiguityProgram& program) {
  return Lattices({&image, 1}, program.mask).inspect(program.step_budget);
}

}  // namespace trigsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trigsim {

HWY_EXPORT(fill_in_lanes);
HWY_EXPORT(inspect_in_lane);

ContiguityResult fill_lattices(const Images& images, const ContiguityProgram& program) {
  return HWY_DYNAMIC_DISPATCH(fill_in_lanes)(images, program);
}

LatticeState inspect_lattice(const Image& image, const ContiguityProgram& program) {
  return HWY_DYNAMIC_DISPATCH(inspect_in_lane)(image, program);
}

}  // namespace trigsim
#endif
