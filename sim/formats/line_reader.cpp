#include "sim/formats/line_reader.hpp"

#include <fmt/core.h>

#include <boost/iostreams/device/file.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filtering_streambuf.hpp>
#include <cerrno>
#include <system_error>

namespace trigsim {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
// With the mark that MS-DOS puts at the end of a file.
constexpr std::string_view blanks = " \t\f\x1A";

std::unique_ptr<std::streambuf> open_bytes(const std::filesystem::path& file) {
  const boost::iostreams::file_source source(file.string(), std::ios::binary);
  if (!source.is_open()) {
    throw InputError(file.string(), "cannot be read: " + std::generic_category().message(errno));
  }
  auto bytes = std::make_unique<boost::iostreams::filtering_istreambuf>();
  if (file.extension() == ".gz") bytes->push(boost::iostreams::gzip_decompressor());
  bytes->push(source);
  return bytes;
}

}  // namespace

LineReader::LineReader(const std::filesystem::path& file) : file_(file), bytes_(open_bytes(file)) {}

bool LineReader::advance() {
  try {
    while (read_line()) {
      if (line_.starts_with(byte_order_mark)) line_.erase(0, byte_order_mark.size());
      if (line_.find_first_not_of(blanks) != std::string::npos) return true;
    }
  } catch (const std::ios::failure&) {
    throw error(file_.extension() == ".gz" ? "the gzip data is damaged or cut short"
                                           : "the file cannot be read");
  }
  return false;
}

bool LineReader::read_line() {
  constexpr int end = std::streambuf::traits_type::eof();
  line_.clear();
  ++number_;
  int byte = bytes_->sbumpc();
  for (; byte != end && byte != '\n' && byte != '\r'; byte = bytes_->sbumpc()) {
    if (byte == 0) {
      throw error(
          "this is not UTF-8 text; save a spreadsheet or UTF-16 text as CSV in UTF-8, and end a "
          "gzipped file's name in .gz");
    }
    if (line_.size() == longest_line) {
      throw error(fmt::format("the line is longer than {} bytes", longest_line));
    }
    line_.push_back(static_cast<char>(byte));
  }
  if (byte == '\r' && bytes_->sgetc() == '\n') bytes_->sbumpc();
  return byte != end || !line_.empty();
}

std::string LineReader::place(std::int64_t line_number) const {
  return fmt::format("{}:{}", file_.string(), line_number);
}

}  // namespace trigsim
