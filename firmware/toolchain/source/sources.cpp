#include "firmware/toolchain/source/sources.hpp"

#include <filesystem>
#include <fstream>

#include "firmware/toolchain/source/libraries.hpp"
#include "models/base/input_error.hpp"

namespace trigsim::toolchain {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_file = 16 << 20;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::string with_line_feeds(std::string_view saved) {
  if (saved.starts_with(byte_order_mark)) saved.remove_prefix(byte_order_mark.size());
  std::string text(saved);
  std::size_t kept = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\r' && text[at + 1] == '\n') continue;
    text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
  if (!text.ends_with('\n')) text += '\n';
  return text;
}

}  // namespace

std::string read_file(const std::string& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) throw InputError(path, "cannot be read: " + error.message());
  if (size > largest_file) throw InputError(path, "is larger than the limit of 16 MiB");
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw InputError(path, "cannot be read: check its permissions");
  }
  return bytes;
}

int Sources::open(const std::string& path) {
  std::error_code unreadable;  // read_file says why
  const std::string key = fs::weakly_canonical(path, unreadable);
  if (!opened_.contains(key)) opened_[key] = add(path, read_file(path));
  return opened_[key];
}

int Sources::add(std::string name, std::string_view text, bool built_in) {
  if (text.find('\0') != std::string::npos) {
    throw InputError(name, "holds zero bytes, so it is binary or UTF-16; save it as UTF-8 text");
  }
  files_.push_back({std::move(name), with_line_feeds(text), built_in});
  return static_cast<int>(files_.size()) - 1;
}

std::optional<int> Sources::find(std::string_view name, int including_file) {
  if (files_[including_file].built_in) return find_built_in(name);
  std::vector<std::string> folders = include_folders_;
  folders.insert(folders.begin(), fs::path(files_[including_file].name).parent_path());
  for (const std::string& folder : folders) {
    const fs::path path = fs::path(folder) / name;
    std::error_code absent;
    if (fs::is_regular_file(path, absent)) return open(path);
  }
  return find_built_in(name);
}

std::optional<int> Sources::find_built_in(std::string_view name) {
  for (const LibraryFile& file : library_files()) {
    if (file.name != name) continue;
    const std::string key(name);  // unlike the other keys, it is not an absolute path
    if (!opened_.contains(key)) opened_[key] = add(key, file.text, true);
    return opened_[key];
  }
  return std::nullopt;
}

std::vector<std::string> Sources::names() const {
  std::vector<std::string> names;
  names.reserve(files_.size());
  for (const SourceFile& file : files_) names.push_back(file.name);
  return names;
}

std::string_view Sources::line(Location where) const {
  std::string_view rest = files_[where.file].text;
  for (int line = 1; line < where.line; ++line) rest.remove_prefix(rest.find('\n') + 1);
  return rest.substr(0, rest.find('\n'));
}

}  // namespace trigsim::toolchain
