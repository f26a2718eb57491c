#include "sim/formats/rle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

#include "sim/formats/line_reader.hpp"

namespace trigsim {
namespace {

std::string squeezed(std::string_view text) {
  std::string letters;
  for (const unsigned char letter : text) {
    if (std::isspace(letter) == 0) letters += static_cast<char>(letter);
  }
  return letters;
}

std::string lower_case(std::string text) {
  for (char& letter : text) letter = std::tolower(static_cast<unsigned char>(letter));
  return text;
}

bool skip(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

int take_counts(std::string_view& text) {
  int counts = 0;
  for (; !text.empty() && text[0] >= '0' && text[0] <= '8'; text.remove_prefix(1)) {
    counts |= 1 << (text[0] - '0');
  }
  return counts;
}

class RleReader {
 public:
  explicit RleReader(const std::filesystem::path& file) : lines_(file) {}

  LifePattern pattern() {
    while (lines_.advance()) {
      const std::string line = squeezed(lines_.line());
      if (line.starts_with("#r")) note_rule(line.substr(2));
      if (line.starts_with('#')) continue;
      if (!has_begun_ && lower_case(line).starts_with("x=")) {
        read_header(lower_case(line));
      } else if (std::ranges::any_of(line, [&](char letter) { return read_letter(letter); })) {
        return finish();
      }
      has_begun_ = true;
    }
    throw InputError(lines_.file().string(),
                     has_begun_ ? "there is no ! to end the pattern; the file may be cut short"
                                : "there is no pattern in this file");
  }

 private:
  struct Run {
    int x, y, length;
  };

  InputError too_large() const {
    return lines_.error(fmt::format("a pattern may be {0} x {0} at most", Bitmap::longest_side));
  }

  void note_rule(std::string_view rule) {
    pattern_.rule = rule;
    pattern_.rule_place = lines_.place(lines_.number());
  }

  void read_header(std::string_view text) {
    const auto read_side = [&](std::string_view name, int& side) {
      if (!skip(text, name)) return false;
      const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), side);
      if (fault == std::errc::result_out_of_range || side > Bitmap::longest_side) throw too_large();
      text.remove_prefix(end - text.data());
      skip(text, ",");
      return fault == std::errc() && side >= 0;
    };
    if (!read_side("x=", width_) || !read_side("y=", height_) ||
        !(text.empty() || skip(text, "rule="))) {
      throw lines_.error("the header must be like x = 3, y = 3, rule = B3/S23");
    }
    if (!text.empty()) note_rule(text);
  }

  // True at the end of the pattern.
  bool read_letter(char letter) {
    if (letter >= '0' && letter <= '9') {
      count_ = 10 * count_ + (letter - '0');
      if (count_ > Bitmap::longest_side) throw too_large();
      return false;
    }
    const int length = std::max(std::exchange(count_, 0), 1);
    if (letter == '$') {
      x_ = 0;
      y_ += length;
    } else if (letter == 'b' || letter == '.') {
      x_ += length;
    } else if (letter == 'o' || letter == 'O' || letter == 'A') {
      runs_.push_back({x_, y_, length});
      x_ += length;
      width_ = std::max(width_, x_);
      height_ = std::max(height_, y_ + 1);
    } else if (letter != '!') {
      throw lines_.error(fmt::format(
          "{:?} is not b, o, $, ! or a count; this must be an RLE file of two states", letter));
    }
    if (std::max({x_, y_, height_}) > Bitmap::longest_side) throw too_large();
    return letter == '!';
  }

  LifePattern finish() {
    pattern_.cells = Bitmap(width_, height_);
    for (const auto& [x, y, length] : runs_) std::fill_n(&pattern_.cells.at(x, y), length, 1);
    return std::move(pattern_);
  }

  LineReader lines_;
  LifePattern pattern_;
  std::vector<Run> runs_;
  bool has_begun_ = false;
  int width_ = 0;
  int height_ = 0;
  int x_ = 0;
  int y_ = 0;
  int count_ = 0;
};

}  // namespace

LifeRule parse_life_rule(std::string_view text, const std::string& place) {
  const std::string letters = lower_case(squeezed(text));
  if (letters == "life") return {};
  // A cell takes the state that five or more of the nine have.
  std::string_view rest = letters == "majority" ? "b5678/s45678" : std::string_view(letters);
  const bool birth_first = skip(rest, "b");
  const bool has_letters = birth_first || skip(rest, "s");
  const int first = take_counts(rest);
  const bool has_slash = skip(rest, "/");
  const bool has_second = has_letters ? skip(rest, birth_first ? "s" : "b") : has_slash;
  const int second = take_counts(rest);
  if (!has_second || !rest.empty()) {
    throw InputError(place, fmt::format("{:?} is not a rule like B3/S23, life or majority", text));
  }
  return birth_first ? LifeRule{first, second} : LifeRule{second, first};
}

LifePattern read_rle(const std::filesystem::path& file) { return RleReader(file).pattern(); }

}  // namespace trigsim
