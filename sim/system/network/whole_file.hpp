#pragma once

#include <filesystem>
#include <string>

namespace trigsim {

// Throws InputError for a file that cannot be read, is empty, or is over 256 MiB long.
std::string read_whole_file(const std::filesystem::path& file);

}  // namespace trigsim
