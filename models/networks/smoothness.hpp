#pragma once

#include "models/networks/vector.hpp"

namespace trigsim {

// The type 1 coefficient of two segments that join head to tail (Denby 1988, section 8): the fifth
// power of the cosine between them over the length of their sum, and zero past a right angle.
inline double smoothness(Vector first, Vector second) {
  const double cosine = first.dot(second) / (first.length() * second.length());
  if (cosine <= 0) return 0;
  const double square = cosine * cosine;
  return square * square * cosine / (first + second).length();
}

}  // namespace trigsim
