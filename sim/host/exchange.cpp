#include "sim/host/exchange.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <cmath>

#include "models/base/input_error.hpp"

namespace trigsim::host {
namespace {

enum class Number : std::uint8_t { int32, int64, real32, real64, ratio };
enum class Part : std::uint8_t { more_follows, ends_block, ends_list };

constexpr std::size_t longest_name = 64;
constexpr std::size_t most_names = 10'000;
constexpr std::size_t most_words = std::size_t{1} << 24;
constexpr int longest_side = 4096;
constexpr std::size_t most_pixels = std::size_t{1} << 28;

[[noreturn]] void refuse(const std::string& name, const std::string& cause) {
  throw InputError(fmt::format("the firmware's report {:?}", name), cause);
}

// Names become keys in summary.json and the names of files.
void check_name(const std::string& name) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '-';
  };
  if (name.empty() || name.size() > longest_name || !std::ranges::all_of(name, is_plain)) {
    refuse(name, fmt::format("a name is 1 to {} letters, digits, '_' or '-'", longest_name));
  }
}

Words read_words(PacketReader& request) {
  const std::string bytes = request.text();
  PacketReader fields({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
  Words words(bytes.size() / 4);
  for (std::int32_t& word : words) word = fields.int32();
  return words;
}

}  // namespace

void Exchange::on_mark(std::function<void(const Mark&)> listener) {
  mark_listeners_.push_back(std::move(listener));
}

void Exchange::on_block(std::function<void(const Block&)> listener) {
  block_listeners_.push_back(std::move(listener));
}

Packet Exchange::serve(Tag tag, PacketReader& request, Time started) {
  const std::string name = request.text();
  if (tag == Tag::input) return read_input(name, request);
  check_name(name);
  if (results_.size() + pictures_.size() + unfinished_blocks_.size() > most_names) {
    refuse(name, fmt::format("a run may report at most {} names", most_names));
  }
  if (tag == Tag::result) return take_result(name, request);
  if (tag == Tag::words) return take_words(name, request, started);
  if (tag == Tag::picture) return take_pixels(name, request);
  const Mark mark{name, request.int32(), started};
  for (const auto& listener : mark_listeners_) listener(mark);
  return success();
}

// offset, most words wanted -> the input's size in words, then the words as counted bytes
Packet Exchange::read_input(const std::string& name, PacketReader& request) const {
  const std::int32_t offset = request.int32();
  const std::int32_t wanted = request.int32();
  const auto input = inputs_.find(name);
  if (input == inputs_.end() || offset < 0 || wanted < 0) return Result::failure;
  const auto size = static_cast<std::int32_t>(input->second.size());
  constexpr std::int32_t most_in_reply = (longest_body - 7) / 4;
  const std::int32_t count = std::clamp(size - offset, 0, std::min(wanted, most_in_reply));
  Packet reply = success().int32(size).count(4 * static_cast<std::size_t>(count));
  for (std::int32_t index = 0; index < count; ++index) reply.int32(input->second[offset + index]);
  return reply;
}

// kind of number, the number
Packet Exchange::take_result(const std::string& name, PacketReader& request) {
  ResultValue value;
  switch (static_cast<Number>(request.byte())) {
    case Number::int32: value = std::int64_t{request.int32()}; break;
    case Number::int64: value = request.int64(); break;
    case Number::real32: value = double{std::bit_cast<float>(request.int32())}; break;
    case Number::real64: value = std::bit_cast<double>(request.int64()); break;
    case Number::ratio: {
      const double numerator = request.int32();
      const double factor = request.int32();
      value = numerator * factor / request.int32();
      break;
    }
    default: return Result::failure;
  }
  const double* real = std::get_if<double>(&value);
  if (real != nullptr && !std::isfinite(*real)) refuse(name, "its value is not a finite number");
  results_[name] = value;
  return success();
}

// which part, words as counted bytes
Packet Exchange::take_words(const std::string& name, PacketReader& request, Time started) {
  const auto part = static_cast<Part>(request.byte());
  const Words words = read_words(request);
  Block& block = unfinished_blocks_.try_emplace(name, Block{name, {}, started}).first->second;
  block.words.insert(block.words.end(), words.begin(), words.end());
  if (block.words.size() > most_words) {
    refuse(name, fmt::format("it is longer than {} words", most_words));
  }
  if (part == Part::more_follows) return success();

  if (part == Part::ends_list) {
    results_[name] = std::move(block.words);
  } else {
    for (const auto& listener : block_listeners_) listener(block);
  }
  unfinished_blocks_.erase(name);
  return success();
}

// width, height, index of the first pixel, pixels as counted bytes
Packet Exchange::take_pixels(const std::string& name, PacketReader& request) {
  const int width = request.int32();
  const int height = request.int32();
  const auto first = static_cast<std::uint32_t>(request.int32());
  const std::string pixels = request.text();
  if (std::min(width, height) < 1 || std::max(width, height) > longest_side) {
    refuse(name, fmt::format("it is {} x {} pixels; a side may have 1 to {}", width, height,
                             longest_side));
  }
  Picture& picture = pictures_[name];
  if (picture.width != width || picture.height != height) {
    const std::size_t area = static_cast<std::size_t>(width) * height;
    pixels_held_ += area - picture.pixels.size();
    if (pixels_held_ > most_pixels) {
      refuse(name, fmt::format("a run's pictures may have {} pixels in all", most_pixels));
    }
    picture = {width, height, Bytes(area)};
  }
  if (first + pixels.size() > picture.pixels.size()) refuse(name, "its pixels run past its end");
  std::ranges::copy(pixels, picture.pixels.begin() + first);
  return success();
}

}  // namespace trigsim::host
