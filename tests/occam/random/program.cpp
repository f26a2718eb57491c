#include <sstream>
#include <utility>

#include "tests/occam/random/generator.hpp"

namespace trigsim::random_programs {
namespace {

constexpr int most_steps = 400;

constexpr std::string_view heading = R"(#USE "hostio.lib"
PROC random (CHAN OF SP fs, ts)
  PROC show (VAL []BYTE name, VAL INT64 bits)
    SEQ
      so.write.string (fs, ts, name)
      so.write.hex.int64 (fs, ts, bits, 16)
      so.write.nl (fs, ts)
  :
)";

}  // namespace

Scope Scope::with(const Name& name) const {
  Scope wider = *this;
  wider.names.push_back(name);
  return wider;
}

Scope Scope::without(const Name& name) const {
  Scope narrower = *this;
  std::erase_if(narrower.names, [&](const Name& other) { return other.cells == name.cells; });
  return narrower;
}

bool Scope::can_call(const Routine& routine) const {
  return (routine.is_pure || !is_pure) &&
         std::ranges::all_of(routine.free_names, [&](const Name& needed) {
           const auto found = std::ranges::find(names, needed.cells, &Name::cells);
           return found != names.end() && (found->is_writable || !needed.is_writable);
         });
}

std::string indented(const std::string& lines) {
  std::string text;
  std::istringstream stream(lines);
  for (std::string line; std::getline(stream, line);) text += "  " + line + '\n';
  return text;
}

// It runs its parts in order.
Process construct(const std::string& heading, const std::vector<Process>& parts) {
  std::vector<std::function<void()>> runs(parts.size());
  std::ranges::transform(parts, runs.begin(), &Process::run);
  return {heading + '\n' + indented(listed(parts, "")), [runs] {
            for (const auto& run : runs) run();
          }};
}

Process scoped(const Specification& specification, const Process& body) {
  const Process both = construct("SEQ", {specification.start, body});
  return {specification.text + (specification.start.text.empty() ? body : both).text, both.run};
}

std::vector<Value> values_of(const std::vector<Expression>& expressions) {
  std::vector<Value> values;
  values.reserve(expressions.size());
  for (const Expression& expression : expressions) values.push_back(expression.value());
  return values;
}

void copy_cells(std::span<const Value> from, Cells to) {
  require(from.size() == to.size());
  std::ranges::copy(from, to.begin());
}

Cells Generator::allocate(std::size_t size) { return memory_.emplace_back(size); }

Name Generator::new_name(Type type, std::size_t size, int dimensions) {
  Cells* cells = bindings_.emplace_back(std::make_unique<Cells>(allocate(size))).get();
  return {.text = fresh(dimensions > 0 ? "a" : "v"),
          .type = type,
          .cells = cells,
          .dimensions = dimensions};
}

void Generator::count_step() {
  if (++steps_ > most_steps) throw Fault{.is_certain = false};
}

std::optional<Fault> Generator::fault_in(const std::function<void()>& work) {
  steps_ = 0;
  try {
    work();
    return std::nullopt;
  } catch (const Fault& fault) {
    return fault;
  }
}

// Leaves the variables as the process does.
Process Generator::until_it_runs(const std::function<std::optional<Process>()>& make) {
  std::vector<Value> saved;
  for (const auto& block : memory_) saved.insert(saved.end(), block.begin(), block.end());
  const auto restore = [&] {
    const Value* next = saved.data();
    for (auto block = memory_.begin(); next != saved.data() + saved.size(); ++block) {
      std::copy_n(next, block->size(), block->data());
      next += block->size();
    }
  };
  while (true) {
    std::optional<Process> made;
    fault_in([&] { made = make(); });
    restore();
    if (!made) continue;
    if (!fault_in(made->run)) return *made;
    restore();
  }
}

Process Generator::show(const Name& name, std::size_t at) {
  std::string text = name.text;
  if (name.dimensions == 1) text += fmt::format("[{}]", at);
  if (name.dimensions == 2) text += fmt::format("[{}][{}]", at / name.columns, at % name.columns);
  output_ += fmt::format("{}#{:016X}\n", text,
                         static_cast<std::uint64_t>(bits_of(name.type, (*name.cells)[at])));
  if (!name.type.is_real()) return {fmt::format("show (\"{0}\", INT64 {0})\n", text)};
  return {fmt::format("VAL INT{1} bits RETYPES {0} :\nshow (\"{0}\", INT64 bits)\n", text,
                      name.type.bits)};
}

// An assignment with a certain fault that the compiler cannot see.
Process Generator::failing(const Scope& scope) {
  while (true) {
    const Type type = any_type();
    const std::optional<Name> target = variable(scope, type);
    std::optional<Expression> value;
    is_reckless_ = true;
    fault_in(
        [&] { value = random_.chance(0.05) ? leaf(scope, type, 2) : operation(scope, type, 2); });
    is_reckless_ = false;
    if (!target || target->dimensions > 0 || !value || value->is_constant) continue;
    const std::optional<Fault> fault = fault_in(value->value);
    if (fault && fault->is_certain) return {fmt::format("{} := {}\n", target->text, value->text)};
  }
}

Program Generator::program() {
  Scope scope;
  std::string specifications;
  std::vector<Process> steps;
  const auto add = [&](const Specification& specification) {
    specifications += specification.text;
    steps.push_back(specification.start);
  };
  for (const Type type : all_types) add(declaration(scope, type, 0));
  for (int count = 0; count < 12; ++count) add(declaration(scope, any_type(), count % 5 / 2));
  for (int count = 0; count < 5; ++count) {
    // Making a routine runs its body, which this takes back.
    specifications += until_it_runs([&] { return Process{routine(scope, 2).text}; }).text;
  }

  std::vector<std::vector<Value>> shown;
  shown.reserve(scope.names.size());
  for (const Name& name : scope.names) shown.emplace_back(name.cells->begin(), name.cells->end());
  const auto show_changes = [&](bool is_last) {
    for (std::size_t index = 0; const Name& name : scope.names) {
      for (std::size_t at = 0; Value & last : shown[index++]) {
        const Value now = (*name.cells)[at++];
        if (std::exchange(last, now) != now || is_last) steps.push_back(show(name, at - 1));
      }
    }
  };
  for (int count = 0; count < 12; ++count) {
    steps.push_back(process(scope, random_.below(4)));
    show_changes(false);
  }
  show_changes(true);
  const bool halts = random_.chance(0.5);
  if (halts) steps.push_back(failing(scope));
  return {std::string(heading) + indented(specifications + construct("SEQ", steps).text) + ":\n",
          output_, halts};
}

Program generate(std::uint64_t seed) { return Generator(seed).program(); }

}  // namespace trigsim::random_programs
