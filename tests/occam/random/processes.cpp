#include <set>

#include "tests/occam/random/generator.hpp"

namespace trigsim::random_programs {
namespace {

struct Choice {
  std::function<bool()> holds;
  std::function<void()> run;
};

std::function<void()> first_of(const std::vector<Choice>& choices) {
  return [choices] {
    const auto taken = std::ranges::find_if(choices, [](const Choice& any) { return any.holds(); });
    require(taken != choices.end());
    taken->run();
  };
}

}  // namespace

Process Generator::process(const Scope& scope, int depth) {
  return until_it_runs([&] { return any_process(scope, depth); });
}

std::optional<Process> Generator::any_process(const Scope& scope, int depth) {
  if (random_.chance(0.02)) return Process{"SKIP\n"};
  if (depth <= 0) {
    const int kind = random_.below(10);
    if (kind < 7) return assignment(scope);
    if (kind == 7) return array_assignment(scope);
    const auto procedure = callee(scope, [](const Routine& any) { return any.results.empty(); });
    std::optional<Process> called = call(scope, procedure, random_.below(3));
    if (called) called->text += '\n';
    return called;
  }
  switch (random_.below(scope.is_pure ? 9 : 12)) {
    case 0:
    case 1:
      return construct("SEQ", {process(scope, depth - 1), process(scope, 0), process(scope, 0)});
    case 2: return conditional(scope, depth - 1);
    case 3: return selection(scope, depth - 1);
    case 4: return replicated(scope, depth - 1);
    case 5: return loop(scope, depth - 1);
    case 9: return parallel(scope, depth - 1);
    case 10: return exchange(scope, depth - 1);
    case 11: return gather(scope);
    default: {
      Scope inner = scope;
      const Specification made = specification(inner, depth - 1);
      const Name& latest = inner.names.back();
      Process use;
      if (const auto target = variable(inner.without(latest), latest.type)) {
        const Place to = element(inner, *target);
        const Place from = element(inner, latest);
        use = {fmt::format("{} := {}\n", to.text, from.text),
               [to, from] { copy_cells(from.cells(), to.cells()); }};
      }
      return scoped(made, construct("SEQ", {process(inner, depth - 1), process(inner, 0), use}));
    }
  }
}

// No subscript reads any of them. Empty if there are too few variables.
std::vector<Place> Generator::targets(Scope scope, const std::vector<Type>& types) {
  std::vector<Name> names;
  for (const Type type : types) {
    const std::optional<Name> name = variable(scope, type);
    if (!name) return {};
    names.push_back(*name);
    if (types.size() > 1) scope = scope.without(*name);
  }
  std::vector<Place> places;
  places.reserve(names.size());
  for (const Name& name : names) places.push_back(element(scope, name, random_.below(4)));
  return places;
}

std::optional<Process> Generator::assignment(const Scope& scope) {
  const auto function = callee(scope, [](const Routine& any) { return any.results.size() > 1; });
  const bool calls = function && random_.chance(0.25);
  std::vector<Type> types(random_.chance(0.8) ? 1 : 2 + random_.below(3));
  for (Type& type : types) type = any_type();
  const std::vector<Place> places = targets(scope, calls ? function->result_types : types);
  if (places.empty()) return std::nullopt;

  std::vector<Expression> values;
  std::optional<Process> before = Process{};
  if (calls) {
    before = call(scope, function, random_.below(3));
    if (!before) return std::nullopt;
    values = function->results;
  } else {
    for (const Type type : types) values.push_back(expression(scope, type));
  }
  return Process{fmt::format("{} := {}\n", listed(places), calls ? before->text : listed(values)),
                 [places, values, run = before->run] {
                   run();
                   const std::vector<Value> results = values_of(values);
                   for (std::size_t at = 0; at < places.size(); ++at)
                     places[at].cells()[0] = results[at];
                 }};
}

std::optional<Process> Generator::array_assignment(const Scope& scope) {
  const std::optional<Name> name = variable(scope, any_type(), true);
  if (!name) return std::nullopt;
  Place to = array(scope, *name);
  Place from = array_value(scope.without(*name), name->type, 2);
  const std::size_t shorter = std::min(to.cells().size(), from.cells().size());
  if (to.cells().size() != from.cells().size()) {
    const Expression count = below(scope, shorter + 1);
    to = segment(scope, to, count);
    from = segment(scope, from, count);
  }
  return Process{fmt::format("{} := {}\n", to.text, from.text),
                 [to, from] { copy_cells(from.cells(), to.cells()); }};
}

Process Generator::conditional(const Scope& scope, int depth) {
  std::vector<Process> parts;
  std::vector<Choice> choices;
  for (int left = 1 + random_.below(3); left >= 0; --left) {
    const bool is_replicated = left > 0 && random_.chance(0.25);
    const Name index = new_name(word);
    const Scope inner = is_replicated ? scope.with(index) : scope;
    const Expression condition = left > 0 ? expression(inner, boolean) : literal(boolean, 1);
    const Process body = process(inner, left == 1 ? depth : 0);
    parts.push_back(construct(condition.text, {body}));
    Expression count = literal(word, 1);
    if (is_replicated) {
      count = below(scope, 5);
      parts.back() =
          construct(fmt::format("IF {} = 0 FOR {}", index.text, count.text), {parts.back()});
    }
    const auto holds = [cells = *index.cells, count = count.value, test = condition.value] {
      for (cells[0] = 0; cells[0] < count(); ++cells[0]) {
        if (test() != 0) return true;
      }
      return false;
    };
    choices.push_back({holds, body.run});
  }
  return {construct("IF", parts).text, first_of(choices)};
}

Process Generator::selection(const Scope& scope, int depth) {
  Type type = any_type();
  if (type.is_real()) type = word;
  const Expression selector = expression(scope, type);
  const Value centre = selector.value();
  const bool is_dense = random_.chance(0.5);
  std::set<Value> used;
  std::vector<Process> parts;
  std::vector<Choice> choices;
  for (int left = 1 + random_.below(8); left > 0; --left) {
    std::vector<Expression> labels;
    for (int count = 1 + random_.below(3); count > 0; --count) {
      const Value near =
          std::clamp(centre + (random_.below(15) - 7), type.lowest(), type.highest());
      const Value label = is_dense ? near : random_.chance(0.2) ? centre : any_value(type);
      if (used.insert(label).second) labels.push_back(literal(type, label));
    }
    if (labels.empty()) continue;
    const std::vector<Value> values = values_of(labels);
    const bool is_taken = std::ranges::count(values, centre) > 0;
    parts.push_back(construct(listed(labels), {process(scope, is_taken ? depth : 0)}));
    choices.push_back(
        {[values, value = selector.value] { return std::ranges::count(values, value()) > 0; },
         parts.back().run});
  }
  if (!used.contains(centre) || random_.chance(0.7)) {
    parts.push_back(construct("ELSE", {process(scope, 0)}));
    choices.push_back({[] { return true; }, parts.back().run});
  }
  return {construct("CASE " + selector.text, parts).text, first_of(choices)};
}

Process Generator::replicated(const Scope& scope, int depth) {
  const Expression base = random_.chance(0.5) ? literal(word, 0) : expression(scope, word, 1);
  const Expression count = below(scope, 6);
  const Name index = new_name(word);
  (*index.cells)[0] = base.value();
  const Process body = process(scope.with(index), depth);
  return {
      construct(fmt::format("SEQ {} = {} FOR {}", index.text, base.text, count.text), {body}).text,
      [this, cells = *index.cells, base = base.value, count = count.value, run = body.run] {
        const Value end = base() + count();
        if (end > word.highest()) throw Fault{.is_certain = false};
        for (cells[0] = base(); cells[0] < end; ++cells[0]) {
          count_step();
          run();
        }
      }};
}

Process Generator::loop(const Scope& scope, int depth) {
  const Name left = new_name(word);
  const Expression count = below(scope, 6);
  const Expression condition = expression(scope.with(left), boolean, 1);
  const Process body = process(scope.with(left), depth);
  const Process turn = construct("SEQ", {body, {fmt::format("{0} := {0} - 1\n", left.text)}});
  const Process looped = construct(
      fmt::format("WHILE ({0} > 2) OR (({0} > 0) AND {1})", left.text, condition.text), {turn});
  return {
      scoped({fmt::format("INT {} :\n", left.text),
              {fmt::format("{} := {}\n", left.text, count.text)}},
             looped)
          .text,
      [this, cells = *left.cells, count = count.value, holds = condition.value, run = body.run] {
        for (cells[0] = count(); cells[0] > 2 || (cells[0] > 0 && holds() != 0); --cells[0]) {
          count_step();
          run();
        }
      }};
}

}  // namespace trigsim::random_programs
