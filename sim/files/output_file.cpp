#include "sim/files/output_file.hpp"

#include <cerrno>
#include <cstring>
#include <sstream>

#include "models/base/input_error.hpp"

namespace trigsim {

OutputFile::OutputFile(const std::filesystem::path& path)
    : path_(path), stream_(path, std::ios::binary) {
  check();
}

void OutputFile::write(std::string_view bytes) {
  stream_.write(bytes.data(), bytes.size());
  check();
}

void OutputFile::close() {
  stream_.close();
  check();
}

void OutputFile::check() const {
  if (!stream_) throw InputError(path_, std::string("cannot write: ") + std::strerror(errno));
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.close();
}

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream stream(path, std::ios::binary);
  if (!stream) throw InputError(path, std::string("cannot read: ") + std::strerror(errno));
  return (std::ostringstream() << stream.rdbuf()).str();
}

}  // namespace trigsim
