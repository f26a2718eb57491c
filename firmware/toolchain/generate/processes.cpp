#include <algorithm>

#include "firmware/toolchain/generate/generator.hpp"

namespace trigsim::toolchain {
namespace {

using Ref = const Node*;

// Guesses at how often a body runs, which steer the layout of workspace and code.
constexpr double loop_weight = 10;
constexpr double choice_weight = 0.5;

}  // namespace

void Generator::process(const Process& process) {
  using Kind = Process::Kind;
  if (!emitter_.at.is_reachable) return;
  const Scope temporaries(workspace_);
  const auto line = locate(process.where);
  switch (process.kind) {
    case Kind::skip: return;
    case Kind::stop: return stop();
    case Kind::assignment: return assignment(process);
    case Kind::call: return call(*process.subject, nullptr);
    case Kind::scoped:
    case Kind::sequence:
      return each_part(process, [&](const Process& part) { this->process(part); });
    case Kind::parallel:
      return process.replicator ? replicated_parallel(process) : parallel(process);
    case Kind::loop: return loop(process);
    case Kind::selection:
    case Kind::case_input: return selection(process);
    case Kind::alternation: return alternation(process);
    case Kind::assembly: return assembly(process);
    case Kind::conditional: {
      const Label end = emitter_.new_label();
      choices(process, end);
      stop();
      return emitter_.land(end);
    }
    default: return communication(process);
  }
}

void Generator::stop() {
  if (target_.error_mode != ErrorMode::stop) emitter_.op("seterr"_op);
  emitter_.op("stopp"_op);
  emitter_.end_flow();
}

void Generator::loop(const Process& process) {
  const auto weight = weigh(loop_weight);
  const Label top = emitter_.new_label();
  const Label end = emitter_.new_label();
  emitter_.place(top);
  jump_if(false, *process.subject, end);
  this->process(process[0]);
  emitter_.jump(top);
  emitter_.land(end);
}

// Goes to `end` after the chosen process, and falls through if there is none.
void Generator::choices(const Process& process, Label end) {
  if (!emitter_.at.is_reachable) return;
  const auto line = locate(process.where);
  if (process.kind != Process::Kind::choice)
    return each_part(process, [&](const Process& part) { choices(part, end); });
  if (process[0].kind == Process::Kind::skip) return jump_if(true, *process.subject, end);
  const Label next = emitter_.new_label();
  jump_if(false, *process.subject, next);
  const auto weight = weigh(choice_weight);
  this->process(process[0]);
  emitter_.jump(end);
  emitter_.land(next);
}

// Under the construct's specifications or replicator, if it has them.
void Generator::each_part(const Process& construct,
                          const std::function<void(const Process&)>& action) {
  const auto all = [&] {
    for (const Process* part : construct.parts) action(*part);
  };
  if (construct.kind == Process::Kind::scoped) return scoped(construct.specifications, all);
  if (construct.replicator) return replicate(*construct.replicator, [&](Ref) { all(); });
  all();
}

void Generator::replicate(const Replicator& replicator, const std::function<void(Ref)>& body) {
  const Scope temporaries(workspace_);
  const Ref base = word(*replicator.base);
  repeat(base, word(*replicator.count), [&](Ref index) {
    scoped({}, [&] {
      bind(*replicator.index, {.type = &int_type, .value = {index}});
      body(index);
    });
  });
}

void Generator::repeat(Ref base, Ref count, const std::function<void(Ref)>& body) {
  if (count->is(0) || !emitter_.at.is_reachable) return;
  const Scope scope(workspace_);
  if (count->is(1)) return body(stack_.stable(base));

  const Range range{base->range.low,
                    base->range.high + std::max<std::int64_t>(count->range.high, 1) - 1};
  const Node index{.bound = base->is(0) && count->is_stable ? count : nullptr,
                   .range = range.fits_word() ? range : Range{}};
  Slot& block = allocate(2);  // the index and the count, as `lend` wants them
  const Label top = emitter_.new_label();
  const Label end = emitter_.new_label();
  count = bounded(count, constant(min_int));
  stack_.assign(nodes_.slot(block, 0), base);
  stack_.assign(nodes_.slot(block, 1), count);
  if (count->range.low <= 0) {
    const Ref left = nodes_.load(nodes_.slot(block, 1));
    stack_.jump_if_zero(count->range.is_natural() ? left : nodes_.greater(left, constant(0)), end);
  }

  const auto weight = weigh(count->is_constant() ? std::clamp(count->value, 1, 100) : loop_weight);
  emitter_.place(top);
  body(nodes_.held(block, 0, index));
  stack_.push(nodes_.slot(block));
  emitter_.load_difference(end, top);
  emitter_.op("lend"_op);
  emitter_.land(end);
}

}  // namespace trigsim::toolchain
