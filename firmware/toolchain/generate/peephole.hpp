#pragma once

#include "firmware/toolchain/generate/emitter.hpp"

namespace trigsim::toolchain {

// Leaves a value on its stack, if it is stored in a slot of `frame` only to be loaded at once.
void forward_stores(std::span<Instruction> code, const Frame& frame);

// Sends a jump that lands on a jump to where that one goes.
void thread_jumps(std::span<Item> items, int label_count);

}  // namespace trigsim::toolchain
