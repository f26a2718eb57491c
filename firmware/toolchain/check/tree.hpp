#pragma once

#include <deque>
#include <map>

#include "firmware/toolchain/check/type.hpp"
#include "models/isa/instructions.hpp"

// The program after checking: names are resolved, types known and constants folded.
namespace trigsim::toolchain {

struct Expr;
struct Process;
struct Routine;

struct Symbol {
  enum class Kind : std::uint8_t {
    declared,
    formal,
    index,  // of a replicator
    abbreviation,
    retyping,
    constant,
    routine,
    protocol,
    tag,
    faulty,  // its specification has been reported
  };
  enum class Space : std::uint8_t { any, workspace, vector_space };

  Kind kind;
  std::string_view name;
  Location where;
  int id = 0;  // counts up in the order of declaration
  const Type* type = nullptr;
  const Expr* definition = nullptr;
  const Routine* routine = nullptr;
  const Protocol* protocol = nullptr;
  bool is_value = false;
  bool is_written_as_bytes = false;  // through a pointer or by an input
  bool is_used = false;
  bool is_shared = false;
  bool permits_aliases = false;
  Space space = Space::any;
  int depth = 0;  // of the chain of abbreviations that leads to it

  // What an abbreviation stands for, unless following that would recurse too far.
  const Expr* source() const {
    return kind == Kind::abbreviation && depth <= 2000 ? definition : nullptr;
  }
};

enum class Operator : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,
  remainder,
  plus,
  minus,
  times,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  equal,
  greater,
  logical_and,
  logical_or,
};

struct Expr {
  enum class Kind : std::uint8_t {
    constant,
    name,
    subscript,      // array, index
    segment,        // array, from, count
    table,          // element...
    port_contents,  // port
    size,           // array
    binary,         // left, right
    logical_not,    // operand
    conversion,     // operand
    call,           // argument...; of `symbol`
    valof,          // result...; after `body`, and in the scope of `specifications`
    address,        // element, or else that of the routine `symbol`
    workspace_size,
    vector_space_size,
    has_fpu,
  };

  Kind kind;
  Operator op = Operator::add;
  bool truncates = false;
  const Type* type = nullptr;  // of the first result; null for the call of a PROC
  Location where;
  std::int64_t bits = 0;  // a scalar constant: its value, or the encoding of a real
  std::string_view data;  // an array constant, as it lies in memory
  Symbol* symbol = nullptr;
  std::vector<const Expr*> operands;
  const Process* body = nullptr;
  std::vector<const Symbol*> specifications;

  const Expr& operator[](std::size_t operand) const { return *operands[operand]; }
  bool is_constant() const { return kind == Kind::constant; }
  // The name under the subscripts and segments, or null.
  Symbol* root() const;
  std::vector<const Type*> result_types() const;
};

struct Routine {
  std::string_view name;
  std::vector<const Symbol*> formals;
  std::vector<const Type*> results;
  const Process* body = nullptr;  // of a PROC
  const Expr* value = nullptr;    // of a FUNCTION
  bool is_inline = false;
  bool is_built_in = false;
  int depth = 0;  // of its nesting, with that of the routines that it calls
};

struct Replicator {
  const Symbol* index;
  const Expr* base;
  const Expr* count;
};

// One item of an input or output.
struct Transfer {
  const Expr* data;
  const Expr* count = nullptr;   // of a counted array
  const Type* wanted = nullptr;  // by the protocol, unless that is ANY
};

struct AssemblyLine {
  enum class Kind : std::uint8_t {
    label,
    instruction,  // takes `label`, `frame_name`, `routine` or an operand, if it is direct
    load,         // the first operand ends in A
    store,        // with no operand, it discards A
    data,
    align,
    label_difference,
    reserve_below,
  };
  enum class FrameName : std::uint8_t { none, size, negated_size, static_link, vector_pointer };

  Kind kind = Kind::instruction;
  Location where;
  isa::Op op{};
  std::vector<const Expr*> operands;
  std::string_view label;
  std::string_view base_label;
  FrameName frame_name = FrameName::none;
  const Symbol* routine = nullptr;
};

struct Process {
  enum class Kind : std::uint8_t {
    skip,
    stop,
    scoped,       // specifications, parts[0]
    assignment,   // targets, values
    call,         // subject
    output,       // subject, transfers
    input,        // subject, transfers
    case_input,   // subject, options as parts
    read_timer,   // subject, targets[0]
    delay,        // subject, values[0]
    sequence,     // replicator?, parts
    parallel,     // replicator?, parts
    conditional,  // replicator?, parts
    choice,       // subject, parts[0]
    selection,    // subject, options as parts
    option,       // values (none for ELSE), transfers, parts[0]
    loop,         // subject, parts[0]
    alternation,  // replicator?, parts
    guard,        // subject?, parts: the input or skip, then the process
    assembly,     // lines
  };

  Kind kind = Kind::skip;
  bool is_prioritised = false;
  bool names_are_elements = false;  // GUY: `LDL x` gives the value of x wherever it is
  Location where;
  const Expr* subject = nullptr;
  std::optional<Replicator> replicator;
  std::vector<const Symbol*> specifications;
  std::vector<const Expr*> targets;
  std::vector<const Expr*> values;
  std::vector<Transfer> transfers;
  std::vector<const Process*> parts;
  std::vector<AssemblyLine> lines;

  const Process& operator[](std::size_t part) const { return *parts[part]; }
  const Process& without_scopes() const {
    return kind == Kind::scoped ? parts[0]->without_scopes() : *this;
  }
};

// A variable, or one channel of an array counted through all its dimensions.
struct Element {
  const Symbol* symbol;
  int index = 0;

  bool operator==(const Element&) const = default;
  bool operator<(const Element& other) const {
    return symbol != other.symbol ? symbol->id < other.symbol->id : index < other.index;
  }
  std::string name() const;
};

// The first element of `expr`, seen through abbreviations. Nothing unless subscripts are constant.
std::optional<Element> first_element(const Expr& expr);

struct Placement {
  int word;  // counted from the lowest address
  Location where;
};
using Placements = std::map<Element, Placement>;

struct Processor {
  int number = 0;
  std::optional<Chip> chip;
  Location where;
  std::vector<const Symbol*> specifications;  // those around the PROCESSOR
  const Process* body = nullptr;
  Placements placements;  // of what is declared around the PROCESSOR
};

// Owns the nodes.
struct Tree {
  std::deque<Type> types;
  std::deque<Protocol> protocols;
  std::deque<Symbol> symbols;
  std::deque<Expr> expressions;
  std::deque<Process> processes;
  std::deque<Routine> routines;
  std::deque<std::string> texts;

  std::string_view entry_name;
  std::vector<Processor> processors;
  Placements placements;  // those that hold on every processor
};

}  // namespace trigsim::toolchain
