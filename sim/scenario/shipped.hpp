#pragma once

#include <filesystem>

namespace trigsim {

// Holds sim/scenarios, firmware/apps and firmware/lib: the installed data folder, or the checkout
// for a program that has not been installed.
std::filesystem::path shipped_root();

inline std::filesystem::path shipped_scenarios() { return shipped_root() / "sim/scenarios"; }
inline std::filesystem::path shipped_applications() { return shipped_root() / "firmware/apps"; }
inline std::filesystem::path shipped_libraries() { return shipped_root() / "firmware/lib"; }

}  // namespace trigsim
