#pragma once

#include "models/transputer/real.hpp"

// The T800's arithmetic on infinities and NaNs, in directed rounding, and at overflow.
// instructions/floating_point.hpp deals with the ordinary cases, and comes here for the rest.
namespace trigsim::fpu {

struct Outcome {
  Real value;
  bool error = false;
};

struct Remainder {
  Outcome remainder;
  Real quotient;
};

bool is_nan(Precision precision, Real real);

Outcome calculate(RealOperation operation, Precision precision, Real left, Real right, Word mode);
Outcome square_root(Precision precision, Real real, Word mode);
Outcome change_precision(Precision from, Real real, Word mode);
Remainder remainder(Precision precision, Real left, Real right);
Real single_from_integer(Word integer, Word mode);

// Orders all bit patterns, NaNs too, with the two zeros equal.
std::int64_t rank(Precision precision, Real real);
// The lowest word of the number rounded down, or zero if it is not finite.
Word low_integer_word(Precision precision, Real real);

}  // namespace trigsim::fpu
