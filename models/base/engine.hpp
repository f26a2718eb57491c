#pragma once

namespace trigsim {

// `reference` steps every instruction, packet, clock and neuron. `fast` gives the same results.
enum class Engine { reference, fast };

}  // namespace trigsim
