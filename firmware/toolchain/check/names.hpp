#pragma once

#include <unordered_map>

#include "firmware/toolchain/check/tree.hpp"

namespace trigsim::toolchain {

// The names in scope. A later declaration hides an earlier one.
class Names {
 public:
  // Names declared during its life go out of scope with it.
  class Scope {
   public:
    explicit Scope(Names& names) : names_(names), size_(names.hidden_.size()) {}
    ~Scope() {
      for (; names_.hidden_.size() > size_; names_.hidden_.pop_back()) {
        *names_.hidden_.back().entry = names_.hidden_.back().symbol;
      }
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Names& names_;
    std::size_t size_;
  };

  void declare(Symbol& symbol) {
    Symbol*& entry = visible_[symbol.name];
    hidden_.push_back({&entry, entry});
    entry = &symbol;
  }

  Symbol* find(std::string_view name) const {
    const auto found = visible_.find(name);
    return found == visible_.end() ? nullptr : found->second;
  }

 private:
  struct Hidden {
    Symbol** entry;
    Symbol* symbol;
  };

  std::unordered_map<std::string_view, Symbol*> visible_;
  std::vector<Hidden> hidden_;
};

}  // namespace trigsim::toolchain
