#pragma once

#include "firmware/toolchain/check/tree.hpp"
#include "firmware/toolchain/generate/emitter.hpp"
#include "firmware/toolchain/generate/node.hpp"

namespace trigsim::toolchain {

// Notes which code belongs to which routine, and where the variables are.
class DebugMap {
 public:
  explicit DebugMap(Emitter& emitter) : emitter_(emitter) {}

  enum class Nesting : std::uint8_t { body, branch, inlined };

  // Around code that runs in the emitter's frame. An empty name is that of the enclosing region.
  void open(Nesting nesting, std::string_view routine = {});
  void close();

  // `address` is where the variable is. It is in scope until `close_variables`.
  void add_variable(const Symbol& symbol, const Node* address, bool holds_pointers);
  std::size_t variable_count() const { return open_variables_.size(); }
  void close_variables(std::size_t count);

  // Once every frame is laid out. Labels stand in for addresses.
  std::vector<isa::Frame> frames() const;

 private:
  struct Region {
    Nesting nesting;
    std::string_view routine;
    const Frame* frame;
    int parent;
    Label begin;
    Label end = 0;
  };
  struct Variable {
    const Symbol* symbol;
    const Node* address;
    bool holds_pointers;
    int region;
    Label begin;
    Label end = 0;
  };

  std::optional<isa::Variable> describe(const Variable& variable) const;

  Emitter& emitter_;
  std::vector<Region> regions_;
  std::vector<Variable> variables_;
  std::vector<std::size_t> open_variables_;
  int region_ = -1;
};

}  // namespace trigsim::toolchain
