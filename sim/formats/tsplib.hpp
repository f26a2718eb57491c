#pragma once

#include <filesystem>

#include "models/networks/tour.hpp"

namespace trigsim {

// A symmetric TSPLIB problem of type EUC_2D, CEIL_2D, ATT, GEO or EXPLICIT, with the whole-number
// distances that the format defines. Throws InputError, also for more than `most_cities`.
Cities read_tsplib(const std::filesystem::path& file, int most_cities);

}  // namespace trigsim
