#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <streambuf>
#include <string>
#include <string_view>

#include "models/base/input_error.hpp"

namespace trigsim {

// Streams the lines of a text file, which may be gzipped and may end its lines in LF, CRLF or CR.
class LineReader {
 public:
  static constexpr std::size_t longest_line = 1 << 17;

  explicit LineReader(const std::filesystem::path& file);

  // Moves to the next line that is not blank. False at the end of the file.
  bool advance();
  bool at_end() const { return line_.empty(); }

  // Without its ending or a byte order mark.
  std::string_view line() const { return line_; }
  std::int64_t number() const { return number_; }
  const std::filesystem::path& file() const { return file_; }

  // "file:line"
  std::string place(std::int64_t line_number) const;
  InputError error(const std::string& cause) const { return {place(number_), cause}; }

 private:
  bool read_line();

  std::filesystem::path file_;
  std::unique_ptr<std::streambuf> bytes_;
  std::string line_;
  std::int64_t number_ = 0;
};

}  // namespace trigsim
