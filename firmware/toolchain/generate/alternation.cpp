#include "firmware/toolchain/generate/generator.hpp"

// An ALT goes through its guards three times: to enable them, to disable them, and for their
// processes. The first ready guard wins, so every ALT is also a PRI ALT.
namespace trigsim::toolchain {

using Ref = const Node*;

struct Generator::Alternation {
  bool is_timed = false;
  bool is_disabling = false;
  Label dispatch = 0;  // what `altend` counts from
  Label end = 0;
  std::unordered_map<const Process*, Label> bodies;
  // The index of each replicator at the chosen guard, and those that now lead to a guard.
  std::unordered_map<const Process*, std::pair<Slot*, Range>> chosen;
  std::vector<std::pair<Slot*, Ref>> indices;
  std::vector<const Process*> path;  // the scopes and replicators around a guard
};

void Generator::alternation(const Process& process) {
  Alternation state{.dispatch = emitter_.new_label(), .end = emitter_.new_label()};
  prepare(process, state);
  if (state.is_timed) emitter_.frame().need_below(Frame::timer_words);
  {
    const Scope choice(workspace_);
    workspace_.allocate_at(emitter_.frame(), 0, 1);
    const ScopedValue alting(emitter_.frame().is_alting, true);
    emitter_.op(state.is_timed ? "talt"_op : "alt"_op);
    offer(process, state);
    emitter_.op(state.is_timed ? "taltwt"_op : "altwt"_op);
    state.is_disabling = true;
    offer(process, state);
    emitter_.op("altend"_op);
  }
  emitter_.place(state.dispatch);
  emitter_.end_flow();
  guarded_processes(process, state);
  emitter_.land(state.end);
}

void Generator::prepare(const Process& process, Alternation& state) {
  if (process.kind == Process::Kind::guard) {
    state.bodies[&process] = emitter_.new_label();
    state.is_timed = state.is_timed || process[0].kind == Process::Kind::delay;
    return;
  }
  if (process.replicator) state.chosen[&process].first = &allocate();
  for (const Process* part : process.parts) prepare(*part, state);
}

void Generator::offer(const Process& process, Alternation& state) {
  const auto line = locate(process.where);
  if (process.kind == Process::Kind::guard) return offer_guard(process, state);
  if (!process.replicator)
    return each_part(process, [&](const Process& part) { offer(part, state); });
  replicate(*process.replicator, [&](Ref index) {
    auto& [slot, range] = state.chosen.at(&process);
    range = index->range;
    state.indices.emplace_back(slot, index);
    offer(process[0], state);
    state.indices.pop_back();
  });
}

void Generator::offer_guard(const Process& guard, Alternation& state) {
  const Scope temporaries(workspace_);
  const Process& event = guard[0];
  const bool is_timer = event.kind == Process::Kind::delay;
  const bool is_channel =
      event.kind == Process::Kind::input || event.kind == Process::Kind::case_input;
  const Expr* awaited = is_timer ? event.values[0] : is_channel ? event.subject : nullptr;

  // What a false condition guards may not be valid, unless it is only a name.
  const bool skips =
      guard.subject != nullptr && awaited != nullptr && awaited->kind != Expr::Kind::name;
  const Label past = emitter_.new_label();
  if (skips) jump_if(false, *guard.subject, past);
  std::vector<Ref> operands;
  if (awaited != nullptr) operands.push_back(word(*awaited));
  operands.push_back(guard.subject == nullptr || skips ? constant(1) : word(*guard.subject));
  stack_.load(operands);
  if (!state.is_disabling) {
    emitter_.op(is_timer ? "enbt"_op : is_channel ? "enbc"_op : "enbs"_op);
  } else {
    emitter_.load_difference(state.bodies.at(&guard), state.dispatch);
    emitter_.op(is_timer ? "dist"_op : is_channel ? "disc"_op : "diss"_op);
    if (!state.indices.empty()) emitter_.relative("cj"_op, past);
    for (const auto& [chosen, index] : state.indices) stack_.assign(nodes_.slot(*chosen), index);
  }
  emitter_.land(past);
}

// The specifications on the way to each guard are carried out again, once it is chosen.
void Generator::guarded_processes(const Process& process, Alternation& state) {
  const ScopedValue path(state.path, state.path);
  if (process.kind != Process::Kind::guard) {
    if (process.replicator || process.kind == Process::Kind::scoped) state.path.push_back(&process);
    for (const Process* part : process.parts) guarded_processes(*part, state);
    return;
  }
  emitter_.land(state.bodies.at(&process));
  if (!emitter_.at.is_reachable) return;
  guarded_process(process, state.path, state);
  emitter_.jump(state.end);
}

void Generator::guarded_process(const Process& guard, std::span<const Process* const> path,
                                Alternation& state) {
  if (path.empty()) {
    if (guard[0].kind != Process::Kind::delay) process(guard[0]);
    return process(guard[1]);
  }
  const Process& step = *path[0];
  scoped(step.specifications, [&] {
    if (step.replicator) {
      const auto& [slot, range] = state.chosen.at(&step);
      bind(*step.replicator->index,
           {.type = &int_type, .value = {nodes_.held(*slot, 0, {.range = range})}});
    }
    guarded_process(guard, path.subspan(1), state);
  });
}

}  // namespace trigsim::toolchain
