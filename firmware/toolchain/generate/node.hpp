#pragma once

#include <functional>

#include "firmware/toolchain/assembly/item.hpp"
#include "firmware/toolchain/generate/workspace.hpp"

namespace trigsim::toolchain {

inline constexpr int stack_depth = 3;

// The values that a word can have. They let checks be left out and cheaper instructions be used.
struct Range {
  std::int64_t low = INT32_MIN;
  std::int64_t high = INT32_MAX;

  bool within(Range outer) const { return low >= outer.low && high <= outer.high; }
  bool fits_word() const { return within({}); }
  bool is_natural() const { return low >= 0; }
};

// A word yet to be computed. Nodes have no side effects but errors, and belong to no frame.
struct Node {
  enum class Kind : std::uint8_t {
    constant,
    slot,       // the address `value` bytes into `slot`
    label,      // ... after `label`
    offset,     // ... after the operand
    load,       // the word at the operand
    operation,  // `op`, with the last operand in A
    code,       // whatever `emit` leaves in A, given both stacks empty
  };

  Kind kind = Kind::constant;
  isa::Op op{};
  bool commutes = false;
  bool is_check = false;    // `op` may set the error flag
  bool may_fail = false;    // so may an operand
  bool has_code = false;    // among its operands, however deep
  bool is_stable = false;   // it keeps its value for as long as its slots live
  bool is_aligned = false;  // an address of a whole word
  int depth = 1;            // the registers that it needs
  std::int32_t value = 0;
  Label label = 0;
  Slot* slot = nullptr;
  const Node* left = nullptr;
  const Node* right = nullptr;
  const Node* bound = nullptr;  // a stable node that is known to be greater
  Range range;
  const std::function<void()>* emit = nullptr;

  bool is_constant() const { return kind == Kind::constant; }
  bool is(std::int32_t number) const { return is_constant() && value == number; }
  bool applies(isa::Op instruction) const { return kind == Kind::operation && op == instruction; }
  // Cheaper to compute twice than to store.
  bool is_repeatable(int loads = 2) const {
    if (kind == Kind::load) return loads > 0 && left->is_repeatable(loads - 1);
    return kind == Kind::offset ? left->is_repeatable(loads) : kind < Kind::offset;
  }
};

// Whether two nodes are the same constant, address or load.
bool is_same(const Node* a, const Node* b);

// A scalar as words. Only INT64 and REAL64 have a high one.
struct Value {
  const Node* low = nullptr;
  const Node* high = nullptr;
};

}  // namespace trigsim::toolchain
