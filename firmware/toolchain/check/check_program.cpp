#include <algorithm>

#include "firmware/toolchain/check/checker.hpp"
#include "firmware/toolchain/check/front_end.hpp"

namespace trigsim::toolchain {
namespace {

constexpr std::int64_t most_processors = 4096;
constexpr int from_host_word = links_per_chip;
constexpr int to_host_word = 0;

bool is_configuration(const Syntax& syntax) {
  if (syntax.kind == Syntax::Kind::scoped) return is_configuration(*syntax.parts.back());
  return syntax.kind == Syntax::Kind::placed_par || syntax.kind == Syntax::Kind::processor;
}

Chip chip_named(const Syntax& name) {
  if (name.text() == "T4" || name.text() == "T414") return Chip::t414;
  if (name.text() == "T8" || name.text() == "T800") return Chip::t800;
  fail(name.where(), "a PROCESSOR is a T4 or a T8, not a {}", name.text());
}

}  // namespace

void Checker::library(const Syntax& file) {
  Specifications routines;
  specify(file.parts, routines);
}

void Checker::program(const Syntax& file) {
  const Syntax* last = file.parts.empty() ? &file : file.parts.back();
  if (last->kind != Syntax::Kind::routine || !(*last)[1].parts.empty()) {
    fail(last->where(), "a program ends with the PROC at which it starts");
  }
  Specifications around;
  specify(file.specifications(), around);
  diagnostics_.attempt([&] { entry(*last, std::move(around)); });
}

// The channels of the entry PROC become declarations around every processor.
void Checker::entry(const Syntax& syntax, Specifications around) {
  tree_.entry_name = syntax.text();
  entry_channels_ = formals(syntax[0]);
  around.insert(around.end(), entry_channels_.begin(), entry_channels_.end());
  for (const Symbol* formal : entry_channels_)
    tree_.symbols[formal->id].kind = Symbol::Kind::declared;
  // The INMOS tools hand a program the memory that it leaves free.
  if (entry_channels_.size() == 3 && entry_channels_[2]->type->name() == "[]INT")
    entry_channels_.pop_back();
  const std::size_t count = entry_channels_.size();
  const auto is_usual = [&](const Symbol* formal) {
    if (!formal->type->is(Type::Kind::channel)) return false;
    return count == 2 || (count == 3 && formal->type->name() == "CHAN OF BYTE");
  };
  if (!std::ranges::all_of(entry_channels_, is_usual)) {
    fail(syntax.where(),
         "the last PROC starts the program, so its parameters are (CHAN OF BYTE keyboard, screen, "
         "error) or (CHAN OF SP fs, ts)");
  }

  if (is_configuration(syntax[2])) {
    configuration(syntax[2], std::move(around));
  } else {
    tree_.processors.push_back({.where = syntax.where(),
                                .specifications = std::move(around),
                                .body = &process(syntax[2])});
  }
  diagnostics_.throw_if_any();
  if (tree_.processors.empty()) fail(syntax[2].where(), "this program has no PROCESSOR");

  Processor& first = tree_.processors[0];
  first.body = &hosted(*first.body);
  if (count != 2) return;
  const ScopedValue on_first(processor_, &first);
  first_processor_symbol_ = static_cast<int>(tree_.symbols.size());
  for (const auto& [channel, word] :
       {std::pair(entry_channels_[0], from_host_word), {entry_channels_[1], to_host_word}}) {
    place({channel}, *channel->type, {word, channel->where});
  }
}

void Checker::configuration(const Syntax& syntax, Specifications around) {
  const Names::Scope scope(names_);
  if (syntax.kind == Syntax::Kind::scoped) {
    specify(syntax.specifications(), around);
    return configuration(*syntax.parts.back(), std::move(around));
  }
  if (syntax.kind == Syntax::Kind::processor) return processor(syntax, around);
  if (syntax.kind != Syntax::Kind::placed_par)
    fail(syntax.where(), "expected PROCESSOR or PLACED PAR");
  if (syntax.parts[0] == nullptr) {
    for (const Syntax* part : syntax.parts_from(1))
      diagnostics_.attempt([&] { configuration(*part, around); });
    return;
  }
  // Each index gets its own copy of the body, in which the index is a constant.
  const std::int64_t base = constant(syntax[0][0]);
  const std::int64_t count = constant(syntax[0][1]);
  const ScopedValue copies(copies_, copies_ * count);
  if (count < 0 || copies_ > most_processors || base + count - 1 > int_type.highest()) {
    fail(syntax[0][1].where(), "a network has from 1 to {} processors", most_processors);
  }
  for (std::int64_t index = base; index < base + count; ++index) {
    declare(Symbol::Kind::constant, *syntax[0].token, &int_type).definition =
        &scalar(int_type, index, syntax.where());
    configuration(syntax[1], around);
  }
}

void Checker::processor(const Syntax& syntax, const Specifications& around) {
  Processor built{.number = static_cast<int>(constant(syntax[0])),
                  .where = syntax.where(),
                  .specifications = around};
  if (std::ranges::count(tree_.processors, built.number, &Processor::number) > 0) {
    fail(syntax[0].where(), "there is already a PROCESSOR {}", built.number);
  }
  if (std::ssize(tree_.processors) == most_processors)
    fail(syntax.where(), "a network has from 1 to {} processors", most_processors);
  if (syntax.parts[1] != nullptr) built.chip = chip_named(syntax[1]);
  const ScopedValue inside(processor_, &built);
  first_processor_symbol_ = static_cast<int>(tree_.symbols.size());
  built.body = &process(syntax[2]);
  tree_.processors.push_back(std::move(built));
}

const Expr& Checker::reference(const Symbol& symbol) {
  Expr& expr = make(Expr::Kind::name, symbol.type, symbol.where);
  expr.symbol = &tree_.symbols[symbol.id];
  return expr;
}

// Puts around the first processor's process what talks to the host for it:
//   SEQ                       CHAN OF BYTE ended :
//     body            or      PRI PAR
//     host.exit ()              host.console (keyboard, screen, error, ended)
//                               SEQ
//                                 body
//                                 ended ! 0
const Process& Checker::hosted(const Process& body) {
  const auto instance = [&](std::string_view name, const Specifications& arguments) {
    Expr& called = make(Expr::Kind::call, nullptr, {});
    called.symbol = front_end_.built_in(name);
    for (const Symbol* argument : arguments) called.operands.push_back(&reference(*argument));
    Process& built = make(Process::Kind::call, {});
    built.subject = &called;
    return &built;
  };
  Process& sequence = make(Process::Kind::sequence, {});
  if (entry_channels_.size() != 3) {
    sequence.parts = {&body, instance("host.exit", {})};
    return sequence;
  }
  const Symbol& keyboard = *entry_channels_[0];
  const Symbol& ended = declare(Symbol::Kind::declared, {.text = "host.ended"}, keyboard.type);
  sequence.parts = {&body, instance("host.end.console", {&ended})};
  Process& parallel = make(Process::Kind::parallel, {});
  parallel.is_prioritised = true;
  parallel.parts = {
      keyboard.is_used
          ? instance("host.console", {&keyboard, entry_channels_[1], entry_channels_[2], &ended})
          : instance("host.screen", {entry_channels_[1], entry_channels_[2], &ended}),
      &sequence};
  Process& scoped = make(Process::Kind::scoped, {});
  scoped.specifications = {&ended};
  scoped.parts = {&parallel};
  return scoped;
}

}  // namespace trigsim::toolchain
