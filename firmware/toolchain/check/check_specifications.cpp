#include <algorithm>

#include "firmware/toolchain/check/checker.hpp"
#include "firmware/toolchain/check/fold.hpp"
#include "firmware/toolchain/check/front_end.hpp"

namespace trigsim::toolchain {
namespace {

constexpr int link_words = 2 * links_per_chip;
constexpr std::int64_t words_of_memory = 1 << 30;
constexpr std::int64_t most_placed_channels = 1 << 16;

int depth_of(const Expr& expr) {
  int below = expr.kind == Expr::Kind::name ? expr.symbol->depth : 0;
  for (const Expr* operand : expr.operands) below = std::max(below, depth_of(*operand));
  return below + 1;
}

}  // namespace

Symbol& Checker::declare(Symbol::Kind kind, const Token& name, const Type* type) {
  const int id = static_cast<int>(tree_.symbols.size());
  Symbol& symbol = tree_.symbols.emplace_back(Symbol{kind, name.text, name.where, id, type});
  names_.declare(symbol);
  return symbol;
}

Symbol& Checker::lookup(const Token& name) {
  Symbol* symbol = names_.find(name.text);
  // The run-time library keeps its lower-case names to itself.
  if (symbol == nullptr && (is_library_ || name.text[0] < 'a'))
    symbol = front_end_.built_in(name.text);
  if (symbol == nullptr) fail(name.where, "{} is not declared", name.text);
  if (symbol->kind == Symbol::Kind::faulty) throw Fault{};
  return *symbol;
}

void Checker::specify(Items all, Specifications& into) {
  for (const Syntax* syntax : all) {
    if (diagnostics_.attempt([&] { specification(*syntax, into); })) continue;
    if (syntax->kind == Syntax::Kind::declaration) {
      for (const Syntax* name : syntax->parts_from(1)) declare(Symbol::Kind::faulty, *name->token);
    } else if (syntax->kind != Syntax::Kind::placement && syntax->kind != Syntax::Kind::pragma) {
      declare(Symbol::Kind::faulty, *syntax->token);
    }
  }
}

// Adds to `into` what needs code or memory.
void Checker::specification(const Syntax& syntax, Specifications& into) {
  switch (syntax.kind) {
    case Syntax::Kind::declaration: return declaration(syntax, into);
    case Syntax::Kind::abbreviation:
    case Syntax::Kind::retyping: return abbreviation(syntax, into);
    case Syntax::Kind::routine: return into.push_back(&routine(syntax));
    case Syntax::Kind::placement: return placement(syntax, into);
    case Syntax::Kind::pragma:
      for (const Syntax* name : syntax.parts) {
        Symbol& symbol = lookup(*name->token);
        (syntax.text() == "SHARED" ? symbol.is_shared : symbol.permits_aliases) = true;
      }
      return;
    default: return protocol_definition(syntax);
  }
}

void Checker::declaration(const Syntax& syntax, Specifications& into) {
  const Type& declared = type(syntax[0]);
  if (!declared.count()) fail(syntax[0].where(), "a declared array needs its length");
  for (const Syntax* name : syntax.parts_from(1)) {
    into.push_back(&declare(Symbol::Kind::declared, *name->token, &declared));
  }
}

void Checker::abbreviation(const Syntax& syntax, Specifications& into) {
  const bool retypes = syntax.kind == Syntax::Kind::retyping;
  const Type* declared = syntax.parts[0] == nullptr ? nullptr : &type(syntax[0]);
  const Expr* source =
      declared == nullptr || retypes ? &expression(syntax[1]) : &typed(syntax[1], *declared);
  if (!syntax.modified) require_reference(*source);

  const Type* result = source->type;
  if (declared != nullptr)
    result = retypes ? &retyped(*declared, *source) : &refined(*declared, *result);
  const bool is_constant = source->is_constant() && result->is_data() && result->count();
  if (is_constant && retypes) {
    source = &from_bytes(*result, tree_.texts.emplace_back(to_memory(*source)), source->where);
  }
  const Symbol::Kind kind = retypes ? Symbol::Kind::retyping : Symbol::Kind::abbreviation;
  Symbol& symbol = declare(is_constant ? Symbol::Kind::constant : kind, *syntax.token, result);
  symbol.definition = source;
  symbol.depth = depth_of(*source);
  symbol.is_value = syntax.modified && result->is_data();
  if (!is_constant) into.push_back(&symbol);
}

// One open length is worked out from the size of the source.
const Type& Checker::retyped(const Type& declared, const Expr& source) {
  const auto can_retype = [](const Type& type) { return type.base_bytes() > 0; };
  if (!can_retype(declared) || !can_retype(*source.type))
    fail(source.where, "a TIMER cannot be retyped");
  std::int64_t fixed_bytes = declared.base_bytes();
  std::vector<int> lengths;
  for (const Type* level = &declared; level->is_array(); level = level->element) {
    lengths.push_back(level->length);
    if (level->length != Type::open) fixed_bytes *= level->length;
  }
  const auto open_lengths = std::ranges::count(lengths, Type::open);
  if (open_lengths > 1)
    fail(source.where, "RETYPES can work out only one length of {}", declared.name());
  const std::optional<std::int64_t> bytes = source.type->bytes();
  if (open_lengths == 0 ? bytes.value_or(fixed_bytes) != fixed_bytes
                        : fixed_bytes == 0 || bytes.value_or(0) % fixed_bytes != 0) {
    fail(source.where, "{} cannot be retyped as {}: the sizes differ", source.type->name(),
         declared.name());
  }
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the tree owns it
  if (!bytes) return declared;
  const Type* result = &declared.base();
  for (; !lengths.empty(); lengths.pop_back()) {
    const bool is_open = lengths.back() == Type::open;
    result = &array_of(*result, is_open ? *bytes / fixed_bytes : lengths.back(), source.where);
  }
  return *result;
}

Symbol& Checker::routine(const Syntax& syntax) {
  Routine& routine = tree_.routines.emplace_back(
      Routine{.name = syntax.text(), .is_inline = syntax.modified, .is_built_in = is_library_});
  for (const Syntax* result : syntax[1].parts) {
    routine.results.push_back(&type(*result));
    if (!routine.results.back()->is_scalar())
      fail(result->where(), "a FUNCTION cannot return an array");
  }
  {
    const Names::Scope scope(names_);
    const ScopedValue deepest(deepest_, depth_);
    routine.formals = formals(syntax[0]);
    if (routine.results.empty()) {
      routine.body = &process(syntax[2]);
    } else {
      for (const Symbol* formal : routine.formals) {
        if (!formal->is_value) fail(formal->where, "the parameters of a FUNCTION must be VAL");
      }
      diagnostics_.attempt([&] {
        routine.value = &results(syntax[2], routine.results);
        const std::vector<const Type*> given = routine.value->result_types();
        const auto same = [](const Type* a, const Type* b) { return matches(*a, *b); };
        if (!std::ranges::equal(given, routine.results, same)) {
          fail((*routine.value)[0].where, "this is not of the types that {} returns", routine.name);
        }
      });
    }
    routine.depth = deepest_ - depth_;
  }
  Symbol& symbol = declare(Symbol::Kind::routine, *syntax.token);
  symbol.routine = &routine;
  return symbol;
}

Checker::Specifications Checker::formals(const Syntax& list) {
  std::vector<const Type*> types;
  types.reserve(list.parts.size());
  for (const Syntax* formal : list.parts) types.push_back(&type((*formal)[0]));
  Specifications symbols;
  for (const Syntax* formal : list.parts) {
    const Symbol* hidden = names_.find(formal->text());
    if (hidden != nullptr && !symbols.empty() && hidden->id >= symbols[0]->id) {
      fail(formal->where(), "two parameters are called {}", hidden->name);
    }
    Symbol& symbol = declare(Symbol::Kind::formal, *formal->token, types[symbols.size()]);
    symbol.is_value = formal->modified && symbol.type->is_data();
    symbols.push_back(&symbol);
  }
  return symbols;
}

void Checker::placement(const Syntax& syntax, const Specifications& siblings) {
  const Expr& element = expression(syntax[0]);
  const std::optional<Element> first = first_element(element);
  const bool is_channel = element.type->base().is(Type::Kind::channel);
  if (!first || !element.type->count() || (!is_channel && element.root() != first->symbol) ||
      (!is_channel && element.kind != Expr::Kind::name)) {
    fail(element.where,
         "PLACE needs a declared name, or channels of a declared array with constant subscripts");
  }
  if (syntax.parts[1] == nullptr) {
    element.root()->space =
        syntax.token->is("WORKSPACE") ? Symbol::Space::workspace : Symbol::Space::vector_space;
    return;
  }
  const bool is_of_network = processor_ != nullptr && first->symbol->id < first_processor_symbol_;
  const bool is_of_entry = std::ranges::count(entry_channels_, first->symbol) > 0;
  if (!is_of_network && !is_of_entry && std::ranges::count(siblings, first->symbol) == 0) {
    fail(element.where, "PLACE must follow the declaration of {}, or be in a PROCESSOR",
         first->symbol->name);
  }
  const std::int64_t word = constant(syntax[1]);
  if (word < 0 || word >= words_of_memory)
    fail(syntax[1].where(), "there is no word {} in memory", word);
  if (word < link_words && !is_channel)
    fail(element.where, "only a channel can be placed on a link");
  place(*first, *element.type, {static_cast<int>(word), element.where});
}

void Checker::place(Element first, const Type& type, Placement placement) {
  const bool is_of_network = processor_ != nullptr && first.symbol->id < first_processor_symbol_;
  Placements& placements = is_of_network ? processor_->placements : tree_.placements;
  const std::int64_t count = type.base().is(Type::Kind::channel) ? *type.count() : 1;
  if (count > most_placed_channels)
    fail(placement.where, "this places more than {} channels", most_placed_channels);
  for (int step = 0; step < count; ++step, ++first.index, ++placement.word) {
    const int word = placements.emplace(first, placement).first->second.word;
    if (word != placement.word)
      fail(placement.where, "{} is already placed at {}", first.name(), word);
  }
}

}  // namespace trigsim::toolchain
