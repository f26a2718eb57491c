#pragma once

#include <functional>
#include <unordered_map>

#include "firmware/toolchain/usage/conflicts.hpp"
#include "firmware/toolchain/usage/usage.hpp"

namespace trigsim::toolchain {

// Walks the tree and logs each access. A rule is a question about a stretch of that log.
class UsageChecker {
 public:
  UsageChecker(const Tree& tree, UsageRules rules, Diagnostics& diagnostics)
      : tree_(tree), rules_(rules), diagnostics_(diagnostics) {}

  void run();

 private:
  using Specifications = std::span<const Symbol* const>;
  // A position in the log, and the first symbol that can be declared after it.
  struct Mark {
    std::size_t access;
    int symbol;
  };
  struct Summary {
    std::vector<Modes> formals;
    std::vector<Access> free;
  };

  // walk.cpp
  Mark mark() const { return {log_.size(), next_symbol_}; }
  void declare(const Symbol& symbol);
  void log(Access access);
  void use(const Expr& expr, Modes modes = reads);
  void operands(const Expr& expr);
  void touch(const Expr& expr, Modes modes);
  void process(const Process& process);
  void parts(const Process& process);
  void assignment(const Process& process);
  template <class Body>
  void scoped(Specifications specifications, Body body);
  void end_abbreviation(const Symbol& symbol, Mark definition, Mark scope);
  void call(const Expr& call);
  void valof(const Expr& valof);
  const Summary& summary(const Routine& routine);
  std::span<const std::size_t> accesses(const Symbol& symbol, Mark since) const;
  Modes modes(const Symbol& symbol, Mark since) const;

  // rules.cpp
  void check_parallel(std::span<const Mark> branches, const Replicator* replicator);
  void check_abbreviation(const Symbol& symbol, Mark definition, Mark scope);
  void check_distinct(std::vector<Claim> claims, int first_symbol,
                      const std::function<std::string(const Access&)>& cause);
  void check_function(Mark start);
  void check_links(const Processor& processor, Mark start,
                   std::map<Element, const Processor*>& users);

  const Tree& tree_;
  UsageRules rules_;
  Diagnostics& diagnostics_;
  Extents extents_;
  std::deque<Access> log_;
  std::unordered_map<const Symbol*, std::vector<std::size_t>> by_symbol_;
  std::unordered_map<const Routine*, Summary> summaries_;
  std::deque<Condition> conditions_;
  const Condition* condition_ = nullptr;
  int next_symbol_ = 0;
};

}  // namespace trigsim::toolchain
