#pragma once

#include <span>
#include <string_view>

namespace trigsim::toolchain {

struct LibraryFile {
  std::string_view name;  // below firmware/lib
  std::string_view text;
};

// The files of firmware/lib, which the build copies into the program.
std::span<const LibraryFile> library_files();

}  // namespace trigsim::toolchain
