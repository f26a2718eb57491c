#pragma once

#include "firmware/toolchain/check/tree.hpp"

// Arithmetic at compile time, on the `bits` of constants. Nothing stands for a run-time error.
namespace trigsim::toolchain {

std::optional<std::int64_t> fold(Operator op, const Type& operands, std::int64_t a, std::int64_t b);
std::optional<std::int64_t> fold_conversion(const Type& from, const Type& to, bool truncates,
                                            std::int64_t bits);

// The low bits of `bits`, as a constant of the type.
std::int64_t wrap(const Type& type, std::int64_t bits);
// Null when it is too large.
std::optional<std::int64_t> real_literal(const Type& type, std::string_view digits);
bool is_finite(const Type& type, std::int64_t bits);

std::int64_t from_memory(const Type& type, std::string_view bytes);
std::string to_memory(const Expr& constant);

}  // namespace trigsim::toolchain
