#include "sim/formats/pbm.hpp"

#include <fmt/format.h>

#include <cctype>
#include <fstream>

#include "models/base/input_error.hpp"

namespace trigsim {
namespace {

constexpr int end_of_file = std::ifstream::traits_type::eof();
constexpr int dos_end_mark = 0x1A;

class PbmReader {
 public:
  explicit PbmReader(const std::filesystem::path& file)
      : name_(file.string()), bytes_(file, std::ios::binary) {
    if (!bytes_ || is_directory(file)) throw InputError(name_, "cannot be read as a file");
    for (const char mark : std::string_view("\xEF\xBB\xBF")) {
      if (bytes_.peek() == static_cast<unsigned char>(mark)) bytes_.get();
    }
  }

  std::vector<Bitmap> images() {
    std::vector<Bitmap> all;
    do {
      const bool is_raw = read_kind(all.empty());
      const int width = read_side("width");
      Bitmap& image = all.emplace_back(width, read_side("height"));
      is_raw ? read_raw(image) : read_plain(image);
    } while (next_mark() != end_of_file);
    return all;
  }

 private:
  InputError error(const std::string& cause) const {
    return {fmt::format("{}:{}", name_, line_), cause};
  }

  InputError cut_short(const Bitmap& image) const {
    return error(fmt::format("the file ends before all {} x {} pixels have been read", image.width,
                             image.height));
  }

  // Takes one character of text; a line's ending counts as one.
  int take() {
    const int letter = bytes_.get();
    if (letter != '\r' && letter != '\n') return letter;
    if (letter == '\r' && bytes_.peek() == '\n') bytes_.get();
    ++line_;
    return '\n';
  }

  void skip_comment() {
    for (int letter = take(); letter != '\n' && letter != end_of_file;) letter = take();
  }

  // Looks at the next character that is neither blank nor in a comment.
  int next_mark() {
    for (;;) {
      const int letter = bytes_.peek();
      if (letter == '#') {
        skip_comment();
      } else if (std::isspace(letter) != 0 || letter == dos_end_mark) {
        take();
      } else {
        return letter;
      }
    }
  }

  bool read_kind(bool is_first) {
    const bool has_magic = std::toupper(next_mark()) == 'P';
    take();
    const int kind = take();
    if (has_magic && (kind == '1' || kind == '4')) return kind == '4';
    if (has_magic && kind >= '2' && kind <= '7') {
      throw error("this image is grey or coloured; save it in black and white, as PBM");
    }
    throw error(is_first ? "this is not a PBM image, which starts with P1 or P4"
                         : "there are more pixels than the width and height allow for");
  }

  int read_side(std::string_view name) {
    int side = 0;
    next_mark();
    while (std::isdigit(bytes_.peek()) != 0 && side <= Bitmap::longest_side) {
      side = 10 * side + (take() - '0');
    }
    const int after = bytes_.peek();
    const bool is_whole = std::isspace(after) != 0 || after == '#' || after == end_of_file;
    if (is_whole && side >= 1 && side <= Bitmap::longest_side) return side;
    throw error(
        fmt::format("the {} must be a whole number from 1 to {}", name, Bitmap::longest_side));
  }

  void read_plain(Bitmap& image) {
    for (std::uint8_t& cell : image.cells) {
      const int digit = next_mark();
      if (digit == end_of_file) throw cut_short(image);
      if (digit != '0' && digit != '1') throw error("a pixel must be 0 or 1");
      cell = take() - '0';
    }
  }

  void read_raw(Bitmap& image) {
    if (take() == '#') skip_comment();
    std::vector<char> row((image.width + 7) / 8);
    for (int y = 0; y < image.height; ++y) {
      if (!bytes_.read(row.data(), std::ssize(row))) throw cut_short(image);
      for (int x = 0; x < image.width; ++x) image.at(x, y) = row[x / 8] >> (7 - x % 8) & 1;
    }
  }

  std::string name_;
  std::ifstream bytes_;
  int line_ = 1;
};

}  // namespace

std::vector<Bitmap> read_pbm(const std::filesystem::path& file) { return PbmReader(file).images(); }

}  // namespace trigsim
