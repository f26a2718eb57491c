#pragma once

#include <filesystem>
#include <vector>

#include "sim/formats/bitmap.hpp"

namespace trigsim {

// The images of a plain (P1) or raw (P4) Netpbm bitmap file. Black is 1. Throws InputError.
std::vector<Bitmap> read_pbm(const std::filesystem::path& file);

}  // namespace trigsim
