#pragma once

#include <array>
#include <deque>

#include "firmware/toolchain/assembly/item.hpp"

namespace trigsim::toolchain {

// The code of one processor, before it has an address.
struct Object {
  std::vector<Item> items;
  std::deque<std::string> data;  // that some of the items point to
  int label_count = 0;
  Label entry = 0;
  Label vector_space = 0;  // for the linker to put after the code
  int words_below = 0;     // the first Wptr
  int words_above = 0;
  int vector_words = 0;
  std::vector<isa::Frame> frames;  // with labels in place of addresses
  // The channels that a PROC places on the links, by their word of memory.
  std::array<std::string, std::size_t{2} * links_per_chip> link_channels;
};

}  // namespace trigsim::toolchain
