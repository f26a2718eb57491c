#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "firmware/toolchain/syntax/token.hpp"

namespace trigsim::toolchain {

// The source as a tree, with no names resolved. Each kind lists its parts; one with a ? may be
// null. The token is the construct's name, keyword or operator.
struct Syntax {
  enum class Kind : std::uint8_t {
    list,        // item...
    scoped,      // specification..., the construct in their scope
    replicator,  // base, count
    counted,     // count, array: in a protocol, an input or an output

    primitive_type,
    array_type,    // length?, element
    channel_type,  // protocol
    port_type,     // type
    any_protocol,

    name,
    literal,     // type?
    table,       // element...
    subscript,   // array, index
    segment,     // array, from?, count?
    unary,       // operand
    binary,      // left, right
    conversion,  // type, operand
    extreme,     // type
    call,        // argument...
    valof,       // process?, list of results

    declaration,       // type, name...
    abbreviation,      // type?, value
    retyping,          // type, value
    formal,            // type
    routine,           // list of formals, list of result types, body
    protocol,          // item...
    variant_protocol,  // for each tag a list of items, with the tag as its token
    placement,         // element, address?
    pragma,            // name...

    skip,
    stop,
    assignment,     // list of variables, list of values
    output,         // channel, item...
    input,          // channel, item...
    delayed_input,  // timer, time
    case_input,     // channel, variant...
    variant,        // list of items, process?
    sequence,       // replicator?, process...
    parallel,       // replicator?, process...
    placed_par,     // replicator?, component...
    processor,      // number, chip?, process
    conditional,    // replicator?, choice...
    choice,         // condition, process
    selection,      // selector, option...
    option,         // list of values, which is empty for ELSE; process
    loop,           // condition, process
    alternation,    // replicator?, alternative...
    guard,          // condition?, input or skip, process?

    assembly,     // label or instruction...
    label,        //
    instruction,  // operand...
    frame_name,   // such as .WSSIZE
  };

  Kind kind = Kind::list;
  bool modified = false;  // by VAL, INLINE, PRI or a minus sign; an input by a block of variants
  const Token* token = nullptr;
  std::vector<const Syntax*> parts;

  const Syntax& operator[](std::size_t part) const { return *parts[part]; }
  std::span<const Syntax* const> parts_from(std::size_t first) const {
    return std::span(parts).subspan(first);
  }
  std::span<const Syntax* const> specifications() const {
    return std::span(parts).first(parts.size() - 1);
  }
  Location where() const { return token->where; }
  std::string_view text() const { return token->text; }
};

class Diagnostics;

// The specifications of a file, as a list. The nodes point into `tokens` and live in `nodes`.
const Syntax& parse(std::span<const Token> tokens, std::deque<Syntax>& nodes,
                    Diagnostics& diagnostics);

}  // namespace trigsim::toolchain
