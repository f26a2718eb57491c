#include "tests/occam/random/generator.hpp"

namespace trigsim::random_programs {
namespace {

std::string type_text(const Name& name) {
  return fmt::format("{}{}{}", name.is_writable ? "" : "VAL ", name.dimensions > 0 ? "[]" : "",
                     name.type.name);
}

Place held(const Expression& expression, Cells cell) {
  return {expression.text,
          [cell, value = expression.value] {
            cell[0] = value();
            return cell;
          },
          expression.is_constant};
}

Specification abbreviate(Scope& scope, Name name, const Place& place,
                         const std::string& how = "IS") {
  name.is_constant = place.is_constant;
  const auto run = [binding = name.cells, cells = place.cells] { *binding = cells(); };
  run();
  scope.names.push_back(name);
  return {fmt::format("{} {} {} {} :\n", type_text(name), name.text, how, place.text), {"", run}};
}

}  // namespace

// Returns the names that can no longer be changed in `scope`.
Scope Generator::freeze_some(Scope& scope) {
  Scope frozen{.routines = scope.routines, .is_pure = scope.is_pure};
  for (Name& name : scope.names) {
    if (name.is_writable && random_.chance(0.65)) continue;
    name.is_writable = false;
    frozen.names.push_back(name);
  }
  return frozen;
}

Specification Generator::specification(Scope& scope, int depth) {
  switch (random_.below(6)) {
    case 0:
    case 1: return value_abbreviation(scope);
    case 2: return abbreviation(scope);
    case 3: return random_.chance(0.5) ? retyping(scope) : routine(scope, depth);
    default: return declaration(scope, any_type(), random_.below(5) / 2);
  }
}

Specification Generator::declaration(Scope& scope, Type type, int dimensions) {
  // The longest go to vector space.
  const std::size_t columns = dimensions == 0 ? 1 : random_.chance(0.1) ? 35 : 1 + random_.below(6);
  const std::size_t rows = dimensions == 2 ? 1 + random_.below(3) : 1;
  Name name = new_name(type, rows * columns, dimensions);
  name.columns = columns;
  name.is_writable = true;
  const Name index = new_name(word);
  const std::array lengths{std::string(), fmt::format("[{}]", columns),
                           fmt::format("[{}][{}]", rows, columns)};
  const std::array subscripts{std::string(), fmt::format("[{}]", index.text),
                              fmt::format("[{0} / {1}][{0} REM {1}]", index.text, columns)};
  const Process start = until_it_runs([&] {
    const Expression value =
        dimensions == 0 ? expression(scope, type, 1) : expression(scope.with(index), type, 2);
    const Process assign{
        fmt::format("{}{} := {}\n", name.text, subscripts[dimensions], value.text)};
    const std::string heading = fmt::format("SEQ {} = 0 FOR {}", index.text, rows * columns);
    return Process{dimensions == 0 ? assign.text : construct(heading, {assign}).text,
                   [cells = *name.cells, at = *index.cells, value = value.value] {
                     at[0] = 0;
                     for (Value& cell : cells) {
                       cell = value();
                       ++at[0];
                     }
                   }};
  });
  scope.names.push_back(name);
  return {fmt::format("{}{} {} :\n", lengths[dimensions], type.name, name.text), start};
}

Specification Generator::value_abbreviation(Scope& scope) {
  const Scope frozen = freeze_some(scope);
  const Name name = new_name(any_type(), 1, random_.below(2));
  return abbreviate(scope, name,
                    name.dimensions > 0 ? array_value(frozen, name.type, 2)
                                        : held(expression(frozen, name.type), *name.cells));
}

Specification Generator::abbreviation(Scope& scope) {
  const std::optional<Name> source = variable(scope, any_type());
  if (!source) return value_abbreviation(scope);
  scope = scope.without(*source);
  const Scope frozen = freeze_some(scope);
  Name name = new_name(source->type, 1, source->dimensions > 0 ? random_.below(2) : 0);
  name.is_writable = true;
  return abbreviate(scope, name,
                    name.dimensions > 0 ? array(frozen, *source, 2) : element(frozen, *source, 2));
}

// Of a number, as its bytes or its halves.
Specification Generator::retyping(Scope& scope) {
  const Type type = pick(std::array{word, int64, real32, real64});
  const Type part = pick(std::array{byte, all_types[2], word});
  const Expression source = expression(freeze_some(scope), type);
  const Name name = new_name(part, type.bits / part.bits, 1);
  const auto split = [type, part, cells = *name.cells, value = source.value] {
    std::int64_t bits = bits_of(type, value());
    for (Value& cell : cells) {
      cell = bits & ((std::int64_t{1} << part.bits) - 1);
      if (cell > part.highest()) cell += 2 * part.lowest();
      bits >>= part.bits;
    }
    return cells;
  };
  return abbreviate(scope, name, {source.text, split, source.is_constant}, "RETYPES");
}

Specification Generator::routine(Scope& scope, int depth) {
  Routine made{.name = fresh("r")};
  made.result_types.resize(random_.chance(0.4)   ? 0
                           : random_.chance(0.6) ? 1
                                                 : 2 + random_.below(4));
  for (Type& type : made.result_types) type = any_type();
  const bool is_function = !made.result_types.empty();
  made.is_pure = is_function || scope.is_pure;

  Scope inner{.routines = scope.routines, .is_pure = made.is_pure};
  for (Name name : scope.names) {
    name.is_writable = name.is_writable && !made.is_pure;
    if (random_.chance(0.12)) inner.names.push_back(name);
  }
  made.free_names = inner.names;
  std::vector<Expression> formals;
  for (int count = random_.below(7); count > 0; --count) {
    const bool is_array = random_.chance(0.25);
    Name formal = new_name(any_type(), is_array ? 2 : 1, is_array ? 1 : 0);
    formal.is_writable = !is_function && random_.chance(0.5);
    for (Value& cell : *formal.cells) cell = any_value(formal.type);
    inner.names.push_back(made.formals.emplace_back(formal));
    formals.push_back({type_text(formal) + ' ' + formal.text, {}});
  }
  std::string heading;
  std::string locals;
  std::vector<Process> steps;
  for (const Type type : made.result_types) {
    heading += fmt::format("{}{}", heading.empty() ? "" : ", ", type.name);
    if (random_.chance(0.3)) continue;
    const Specification local = declaration(inner, type, random_.below(3) / 2);
    locals += local.text;
    steps.push_back(local.start);
  }
  steps.push_back(process(inner, depth));
  steps.push_back(process(inner, 0));
  for (const Type type : made.result_types) made.results.push_back(expression(inner, type, 2));
  Process body = construct("SEQ", steps);
  if (is_function) body = construct(locals + "VALOF", {body, {"RESULT " + listed(made.results)}});
  made.body = body.run;
  heading +=
      fmt::format("{}{}{} {} ({})", is_function ? " " : "", random_.chance(0.25) ? "INLINE " : "",
                  is_function ? "FUNCTION" : "PROC", made.name, listed(formals));
  scope.routines.push_back(std::make_shared<const Routine>(std::move(made)));
  return {construct(heading, {body}).text + ":\n", {}};
}

std::shared_ptr<const Routine> Generator::callee(const Scope& scope,
                                                 const std::function<bool(const Routine&)>& suits) {
  auto suitable = scope.routines;
  std::erase_if(suitable, [&](const auto& any) { return !suits(*any) || !scope.can_call(*any); });
  return suitable.empty() ? nullptr : pick(suitable);
}

// Its text has no end of line.
std::optional<Process> Generator::call(Scope scope, const std::shared_ptr<const Routine>& routine,
                                       int depth) {
  if (!routine) return std::nullopt;
  Scope unused = scope;
  for (const Name& name : routine->free_names) {
    unused = unused.without(name);
    if (name.is_writable) scope = scope.without(name);
  }
  std::vector<std::optional<Name>> variables;
  for (const Name& formal : routine->formals) {
    auto& name = variables.emplace_back();
    if (!formal.is_writable) continue;
    name = variable(unused, formal.type, formal.dimensions > 0);
    if (!name) return std::nullopt;
    unused = unused.without(*name);
    scope = scope.without(*name);
  }
  std::vector<Place> actuals;
  for (const Name& formal : routine->formals) {
    const std::optional<Name>& name = variables[actuals.size()];
    if (formal.dimensions > 0) {
      actuals.push_back(name ? array(scope, *name, depth) : array_value(scope, formal.type, depth));
    } else {
      actuals.push_back(name ? element(scope, *name, depth)
                             : held(expression(scope, formal.type, depth), allocate(1)));
    }
  }
  return Process{fmt::format("{} ({})", routine->name, listed(actuals)), [this, routine, actuals] {
                   count_step();
                   std::vector<Cells> bound;
                   bound.reserve(actuals.size());
                   for (const Place& actual : actuals) bound.push_back(actual.cells());
                   for (std::size_t at = 0; at < bound.size(); ++at)
                     *routine->formals[at].cells = bound[at];
                   routine->body();
                 }};
}

}  // namespace trigsim::random_programs
