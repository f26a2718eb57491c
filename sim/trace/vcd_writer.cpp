#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <vector>

#include "sim/files/output_file.hpp"
#include "sim/trace/wave_writer.hpp"

namespace trigsim {
namespace {

constexpr std::size_t block_bytes = 1 << 16;
// Holds any line of a number, and what fixed-size copies write beyond its end.
constexpr std::size_t line_room = 96;

constexpr auto digits_of_byte = [] {
  std::array<std::array<char, 8>, 256> digits{};
  for (int byte = 0; byte < 256; ++byte) {
    for (int bit = 0; bit < 8; ++bit) digits[byte][7 - bit] = '0' + (byte >> bit & 1);
  }
  return digits;
}();

// Without leading zeros, which a reader supplies.
char* put_binary(char* out, std::uint64_t bits) {
  const int length = std::bit_width(bits | 1);
  bits <<= 64 - length;
  for (int done = 0; done < length; done += 8, bits <<= 8) {
    std::memcpy(out + done, digits_of_byte[bits >> 56].data(), 8);
  }
  return out + length;
}

// Text is GTKWave's extension to IEEE 1364. It ends at a blank, so those are escaped in octal.
char* put_escaped(char* out, std::string_view text) {
  for (const unsigned char letter : text) {
    if (letter > ' ' && letter <= '~' && letter != '\\') {
      *out++ = static_cast<char>(letter);
    } else {
      out = fmt::format_to(out, FMT_COMPILE("\\{:03o}"), letter);
    }
  }
  return out;
}

class VcdWriter final : public WaveWriter {
 public:
  explicit VcdWriter(const std::filesystem::path& file) : file_(file), block_(block_bytes) {
    put("$version trigsim $end\n$timescale 1ps $end\n");
  }

  void enter_scope(const std::string& name) override { put("$scope module " + name + " $end\n"); }
  void leave_scope() override { put("$upscope $end\n"); }

  void declare(const std::string& name, const Signal& signal) override {
    // Printable characters, less the $ of keywords and the # of times.
    std::string code;
    for (auto rest = variables_.size(); code.empty() || rest > 0; rest /= '~' - '$') {
      code += static_cast<char>('%' + rest % ('~' - '$'));
    }
    const auto form = form_of(signal);
    const auto ending = fmt::format("{}{}\n", form == Form::bit ? "" : " ", code);
    auto& variable = variables_.emplace_back(Variable{form, static_cast<int>(ending.size())});
    std::ranges::copy(ending, variable.ending.begin());

    const auto* type = form == Form::real ? "real" : form == Form::text ? "string" : "wire";
    const bool ranged = form == Form::vector || form == Form::wide;
    put(fmt::format("$var {} {} {} {}{} $end\n", type, signal.width, code, name,
                    ranged ? fmt::format(" [{}:0]", signal.width - 1) : ""));
  }

  void write(Time time, std::span<const SignalId> changed,
             std::span<const SignalValue> values) override {
    const bool first = last_time_ == never;
    if (first) put("$enddefinitions $end\n");
    put_time(time);
    if (first) put("$dumpvars\n");
    for (const SignalId signal : changed) put_value(variables_[signal], values[signal]);
    if (first) put("$end\n");
  }

  std::int64_t bytes_written() const override { return flushed_ + used_; }

  void close(Time end) override {
    if (end > last_time_) put_time(end);
    flush();
    file_.close();
  }

 private:
  enum class Form { bit, vector, wide, real, text };

  struct Variable {
    Form form;
    int ending_size;
    std::array<char, 8> ending;  // of each line: the identifier code
  };

  static Form form_of(const Signal& signal) {
    if (signal.kind == Signal::Kind::real) return Form::real;
    if (signal.kind == Signal::Kind::text) return Form::text;
    if (is_kept_as_text(signal)) return Form::wide;
    return signal.width == 1 ? Form::bit : Form::vector;
  }

  void put_value(const Variable& variable, const SignalValue& value) {
    char* out = room_for(line_room + 4 * value.text.size());
    switch (variable.form) {
      case Form::bit: *out++ = static_cast<char>('0' + value.bits); break;
      case Form::vector:
        *out++ = 'b';
        out = put_binary(out, value.bits);
        break;
      case Form::wide:
        *out++ = 'b';
        out = std::copy(std::find(value.text.begin(), value.text.end() - 1, '1'), value.text.end(),
                        out);
        break;
      case Form::real:
        out = fmt::format_to(out, FMT_COMPILE("r{}"), std::bit_cast<double>(value.bits));
        break;
      case Form::text:
        *out++ = 's';
        out = put_escaped(out, value.text.empty() ? " " : std::string_view(value.text));
        break;
    }
    std::memcpy(out, variable.ending.data(), variable.ending.size());
    used_ = out + variable.ending_size - block_.data();
  }

  void put_time(Time time) {
    last_time_ = time;
    used_ = fmt::format_to(room_for(line_room), FMT_COMPILE("#{}\n"), time.count()) - block_.data();
  }

  void put(std::string_view text) {
    std::ranges::copy(text, room_for(text.size()));
    used_ += text.size();
  }

  char* room_for(std::size_t bytes) {
    if (used_ + bytes > block_.size()) {
      flush();
      block_.resize(std::max(block_.size(), bytes));
    }
    return block_.data() + used_;
  }

  void flush() {
    file_.write({block_.data(), used_});
    flushed_ += used_;
    used_ = 0;
  }

  OutputFile file_;
  std::vector<Variable> variables_;
  std::vector<char> block_;
  std::size_t used_ = 0;
  std::int64_t flushed_ = 0;
  Time last_time_ = never;
};

}  // namespace

std::unique_ptr<WaveWriter> open_vcd(const std::filesystem::path& file) {
  return std::make_unique<VcdWriter>(file);
}

}  // namespace trigsim
