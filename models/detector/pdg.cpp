#include "models/detector/pdg.hpp"

#include <cstdint>
#include <cstdlib>

namespace trigsim {
namespace {

int thirds_of_quark(std::int64_t flavour) { return flavour % 2 == 0 ? 2 : -1; }

// Also the supersymmetric and excited partners, whose numbers end in the same two digits.
std::optional<int> elementary_charge(std::int64_t number) {
  if (number >= 11 && number <= 18) return number % 2 == 1 ? -1 : 0;
  if (number == 24 || number == 34 || number == 37) return 1;
  if (number >= 21 && number <= 39) return 0;
  return std::nullopt;
}

std::optional<int> particle_charge(std::int64_t number) {
  if (number >= 1'000'000'000) return number / 10'000 % 1000;  // a nucleus: 10LZZZAAAI
  if (number % 10'000 < 100) return elementary_charge(number % 100);

  // A hadron's quarks stand in the three digits before its last.
  const std::int64_t first = number / 1000 % 10;
  const std::int64_t second = number / 100 % 10;
  const std::int64_t third = number / 10 % 10;
  if (second == 0 || third == 0 || first == 9 || second == 9) return std::nullopt;
  if (first != 0) {
    return (thirds_of_quark(first) + thirds_of_quark(second) + thirds_of_quark(third)) / 3;
  }
  // A charged meson with a positive number is positive.
  return thirds_of_quark(second) == thirds_of_quark(third) ? 0 : 1;
}

}  // namespace

std::optional<int> charge_of(int pdg_number) {
  const std::optional<int> charge = particle_charge(std::abs(std::int64_t{pdg_number}));
  return charge && pdg_number < 0 ? -*charge : charge;
}

}  // namespace trigsim
