#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "models/base/time.hpp"
#include "sim/scenario/schema.hpp"

namespace trigsim {

// These read a value as users write it, or throw an InputError that begins with `place`.
bool parse_flag(std::string_view text, const std::string& place);
std::int64_t parse_integer(std::string_view text, const std::string& place);
// An integer, a real or a quantity such as "20MHz", in the unit of its type.
double parse_number(std::string_view text, Type type, const std::string& place);
Time parse_time(std::string_view text, const std::string& place);

bool is_quantity(Type type);
bool is_numeric(Type type);
// Such as "time".
std::string_view type_name(Type type);
// Such as "ps, ns, us, ms, s".
std::string unit_names(Type type);
// The inverse of parse_number, to twelve digits, in the largest unit that leaves at least 1.
std::string format_number(double value, Type type);

}  // namespace trigsim
