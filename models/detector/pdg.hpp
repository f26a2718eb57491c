#pragma once

#include <optional>

namespace trigsim {

// The charge of the particle with this Particle Data Group number. Nothing for a number that names
// no lepton, boson, hadron or nucleus, such as a bare quark's.
std::optional<int> charge_of(int pdg_number);

}  // namespace trigsim
