#pragma once

#include <filesystem>
#include <string>

#include "sim/scenario/schema.hpp"

namespace trigsim {

// Checks one value against its key, and returns it in the form that a scenario keeps. A relative
// path starts from `folder`. Throws an InputError that begins with `place`.
std::string checked_value(const Key& key, const std::string& text, const std::string& place,
                          const std::filesystem::path& folder);

// What a key takes, such as "time, 1ns to 1ms" or "t414, t800".
std::string describe_values(const Key& key);

}  // namespace trigsim
