#include "sim/system/network/whole_file.hpp"

#include <fstream>

#include "models/base/input_error.hpp"

namespace trigsim {

std::string read_whole_file(const std::filesystem::path& file) {
  constexpr std::uintmax_t longest = std::uintmax_t{256} << 20;
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) throw InputError(file.string(), "cannot read it as a file: " + error.message());
  if (size == 0) throw InputError(file.string(), "the file is empty");
  if (size > longest) throw InputError(file.string(), "the file is over 256 MiB long");

  std::string content(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(content.data(), std::ssize(content))) {
    throw InputError(file.string(), "cannot read it");
  }
  return content;
}

}  // namespace trigsim
