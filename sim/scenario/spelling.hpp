#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace trigsim {

// The name that `word` is a likely slip for, if there is one.
std::optional<std::string> nearest_name(std::string_view word,
                                        const std::vector<std::string>& names);

// "; did you mean NAME?", or `otherwise`.
std::string suggestion(std::string_view word, const std::vector<std::string>& names,
                       const std::string& otherwise = {});

std::string_view trimmed(std::string_view text);
bool same_ignoring_case(std::string_view left, std::string_view right);
// The trimmed parts between the separators; none for an empty text.
std::vector<std::string> split(std::string_view text, char separator);

}  // namespace trigsim
