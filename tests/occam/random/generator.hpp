#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "models/base/random.hpp"
#include "tests/occam/random/values.hpp"

// Makes each piece of a program as its text and a function that evaluates it. A piece is evaluated
// as soon as it is made, and made again if it fails, so programs run long on extreme values.
namespace trigsim::random_programs {

struct Program {
  std::string source;
  std::string output;
  bool halts = false;
};

Program generate(std::uint64_t seed);

using Cells = std::span<Value>;

struct Name {
  std::string text;
  Type type;
  // What it stands for at present. Without recursion, each name needs only one.
  Cells* cells = nullptr;
  int dimensions = 0;
  std::size_t columns = 1;  // of two dimensions
  bool is_writable = false;
  bool is_constant = false;
};

struct Expression {
  std::string text;
  std::function<Value()> value;
  bool is_constant = false;
};

// A variable, an element, or an array of one dimension.
struct Place {
  std::string text;
  std::function<Cells()> cells;
  bool is_constant = false;
};

struct Process {
  std::string text;
  std::function<void()> run = [] {};
};

struct Routine {
  std::string name;
  std::vector<Name> formals;
  std::vector<Name> free_names;
  std::vector<Type> result_types;
  std::vector<Expression> results;
  std::function<void()> body;
  bool is_pure = false;
};

// What a piece may use without breaking the rules on aliases and parallel usage.
struct Scope {
  std::vector<Name> names;
  std::vector<std::shared_ptr<const Routine>> routines;
  bool is_pure = false;  // in a FUNCTION

  Scope with(const Name& name) const;
  Scope without(const Name& name) const;
  bool can_call(const Routine& routine) const;
};

// `start` runs first in the scope of `text`.
struct Specification {
  std::string text;
  Process start;
};

std::string indented(const std::string& lines);
Process construct(const std::string& heading, const std::vector<Process>& parts);
Process scoped(const Specification& specification, const Process& body);
std::vector<Value> values_of(const std::vector<Expression>& expressions);
void copy_cells(std::span<const Value> from, Cells to);

template <class Item>
std::string listed(const std::vector<Item>& items, const std::string& separator = ", ") {
  std::string text;
  for (const Item& item : items) text += (text.empty() ? "" : separator) + item.text;
  return text;
}

class Generator {
 public:
  explicit Generator(std::uint64_t seed) : random_(seed, "occam") {}
  Program program();

 private:
  // program.cpp
  Name new_name(Type type, std::size_t size = 1, int dimensions = 0);
  Cells allocate(std::size_t size);
  std::optional<Fault> fault_in(const std::function<void()>& work);
  Process until_it_runs(const std::function<std::optional<Process>()>& make);
  Process show(const Name& name, std::size_t at);
  Process failing(const Scope& scope);

  // expressions.cpp
  Type any_type();
  Value any_value(Type type);
  Expression expression(const Scope& scope, Type type, int depth);
  Expression expression(const Scope& scope, Type type);
  Expression below(const Scope& scope, std::size_t limit, int depth = 1);
  std::optional<Expression> leaf(const Scope& scope, Type type, int depth);
  std::optional<Expression> operation(const Scope& scope, Type type, int depth);
  Expression dyadic(const Scope& scope, Type type, int depth);
  Expression logical(const Scope& scope, int depth);
  Expression conversion(const Scope& scope, Type type, int depth);
  Expression monadic(const Scope& scope, Type type, int depth);

  // places.cpp
  std::optional<Name> find(const Scope& scope, const std::function<bool(const Name&)>& suits);
  std::optional<Name> variable(const Scope& scope, Type type, bool is_array = false);
  Place element(const Scope& scope, const Name& name, int depth = 1);
  Place subscript(const Scope& scope, const Place& array, std::size_t step, int depth);
  Place array(const Scope& scope, const Name& name, int depth = 1);
  Place segment(const Scope& scope, const Place& array, const Expression& count, int depth = 1);
  Place array_value(const Scope& scope, Type type, int depth = 1);

  // processes.cpp
  Process process(const Scope& scope, int depth);
  std::optional<Process> any_process(const Scope& scope, int depth);
  std::optional<Process> assignment(const Scope& scope);
  std::optional<Process> array_assignment(const Scope& scope);
  std::vector<Place> targets(Scope scope, const std::vector<Type>& types);
  Process conditional(const Scope& scope, int depth);
  Process selection(const Scope& scope, int depth);
  Process replicated(const Scope& scope, int depth);
  Process loop(const Scope& scope, int depth);

  // specifications.cpp; each adds its name to `scope`
  Scope freeze_some(Scope& scope);
  Specification specification(Scope& scope, int depth);
  Specification declaration(Scope& scope, Type type, int dimensions);
  Specification value_abbreviation(Scope& scope);
  Specification abbreviation(Scope& scope);
  Specification retyping(Scope& scope);
  Specification routine(Scope& scope, int depth);
  std::shared_ptr<const Routine> callee(const Scope& scope,
                                        const std::function<bool(const Routine&)>& suits);
  std::optional<Process> call(Scope scope, const std::shared_ptr<const Routine>& routine,
                              int depth);

  // parallel.cpp
  struct Item;
  struct Message;
  std::vector<Scope> divide(const Scope& scope, int count);
  Process parallel(const Scope& scope, int depth);
  Process output(const Scope& scope, const std::string& channel, const std::vector<Item>& items,
                 const std::shared_ptr<Message>& message);
  Process input(const Scope& scope, const std::string& channel, const std::vector<Item>& items,
                const std::shared_ptr<Message>& message, int depth);
  Process exchange(const Scope& scope, int depth);
  std::optional<Process> gather(const Scope& scope);

  template <class Items>
  auto pick(const Items& items) {
    return items[random_.below(static_cast<int>(items.size()))];
  }
  std::string fresh(const std::string& stem) { return stem + std::to_string(++names_made_); }
  void count_step();

  RandomStream random_;
  std::vector<std::vector<Value>> memory_;
  std::vector<std::unique_ptr<Cells>> bindings_;
  int names_made_ = 0;
  int steps_ = 0;
  // The next subscript or count is then not brought into range.
  bool is_reckless_ = false;
  std::string output_;
};

Expression literal(Type type, Value value);

}  // namespace trigsim::random_programs
