#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "sim/formats/bitmap.hpp"

namespace trigsim {

// Bit n says whether a dead or a live cell with n live neighbours is alive next.
struct LifeRule {
  int birth = 1 << 3;
  int survival = 1 << 2 | 1 << 3;
  bool operator==(const LifeRule&) const = default;
};

// "B3/S23", "S23/B3", "23/3", "life" or "majority". Throws an InputError that begins with `place`.
LifeRule parse_life_rule(std::string_view text, const std::string& place);

struct LifePattern {
  Bitmap cells;
  std::string rule;  // as written, with any grid after a colon; empty when the file names none
  std::string rule_place;
};

// Reads a run-length encoded pattern of two states. Throws InputError.
LifePattern read_rle(const std::filesystem::path& file);

}  // namespace trigsim
