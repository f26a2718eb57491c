#include <algorithm>

#include "firmware/toolchain/generate/generator.hpp"

namespace trigsim::toolchain {
namespace {

using Ref = const Node*;

constexpr std::size_t longest_chain = 3;
constexpr std::size_t smallest_table = 8;
constexpr std::int64_t sparsest_table = 3;  // entries for each value

}  // namespace

// A CASE, or the input of a variant protocol.
void Generator::selection(const Process& process) {
  const Ref channel =
      process.kind == Process::Kind::case_input ? stack_.stable(word(*process.subject)) : nullptr;
  const Label no_match = emitter_.new_label();
  const Label end = emitter_.new_label();
  Label otherwise = no_match;
  std::vector<Label> labels;
  std::vector<CaseTarget> targets;
  for (const Process* part : process.parts) {
    labels.push_back(emitter_.new_label());
    const std::vector<const Expr*>& values = part->without_scopes().values;
    if (values.empty()) otherwise = labels.back();
    for (const Expr* value : values) targets.push_back({value->bits, labels.back()});
  }
  std::ranges::sort(targets, {}, &CaseTarget::value);
  {
    const Scope temporaries(workspace_);
    Value selector;
    if (channel == nullptr) {
      selector = repeatable(value(*process.subject));
    } else {
      const Ref tag = nodes_.slot(allocate());
      stack_.assign(tag, constant(0));
      transfer("in"_op, channel, tag, constant(1));
      selector = {nodes_.load(tag, range_of(byte_type))};
    }
    for (const CaseTarget& target : selector.high == nullptr ? std::span<CaseTarget>() : targets) {
      const Value wanted{constant(target.value), constant(target.value >> 32)};
      stack_.jump_if_zero(nodes_.is_zero(long_operation(Operator::equal, selector, wanted).low),
                          target.label);
    }
    if (selector.high == nullptr) dispatch(selector.low, targets, selector.low->range, otherwise);
    emitter_.jump(otherwise);
  }
  emitter_.land(no_match);
  stop();
  const auto weight = weigh(1.0 / static_cast<double>(std::max<std::size_t>(labels.size(), 1)));
  for (std::size_t at = 0; at < labels.size(); ++at) {
    emitter_.land(labels[at]);
    option(process[at], channel);
    emitter_.jump(end);
  }
  emitter_.land(end);
}

void Generator::option(const Process& process, Ref channel) {
  if (!emitter_.at.is_reachable) return;
  if (process.kind == Process::Kind::scoped)
    return each_part(process, [&](const Process& part) { option(part, channel); });
  const auto line = locate(process.where);
  input(channel, process.transfers);
  this->process(process[0]);
}

// `range` is what the tests so far have left open. May fall through when nothing matches.
void Generator::dispatch(Ref selector, std::span<const CaseTarget> targets, Range range,
                         Label otherwise) {
  if (targets.size() <= longest_chain) {
    for (const CaseTarget& target : targets) {
      const bool is_certain = range.low == target.value && range.high == target.value;
      stack_.jump_if_zero(
          is_certain ? constant(0) : nodes_.difference(selector, constant(target.value)),
          target.label);
      if (range.low == target.value) ++range.low;
    }
    return;
  }
  const std::int64_t span = targets.back().value - targets.front().value + 1;
  if (targets.size() >= smallest_table && span <= sparsest_table * std::ssize(targets)) {
    return jump_through_table(selector, targets, range, otherwise);
  }
  const std::size_t half = targets.size() / 2;
  const std::int64_t pivot = targets[half].value;
  const Label upper = emitter_.new_label();
  stack_.jump_if_zero(nodes_.greater(constant(pivot), selector), upper);
  dispatch(selector, targets.first(half), {range.low, pivot - 1}, otherwise);
  emitter_.jump(otherwise);
  emitter_.land(upper);
  dispatch(selector, targets.subspan(half), {pivot, range.high}, otherwise);
}

void Generator::jump_through_table(Ref selector, std::span<const CaseTarget> targets, Range range,
                                   Label otherwise) {
  const Range covered{targets.front().value, targets.back().value};
  if (range.low < covered.low)
    stack_.jump_if_zero(nodes_.greater(selector, constant(covered.low - 1)), otherwise);
  if (range.high > covered.high)
    stack_.jump_if_zero(nodes_.greater(constant(covered.high + 1), selector), otherwise);
  std::vector<Item> entries(covered.high - covered.low + 1,
                            {.form = Item::Form::address, .label = otherwise});
  for (const CaseTarget& target : targets) entries[target.value - covered.low].label = target.label;
  for (const Item& entry : entries) emitter_.use(entry.label);
  const Ref entry =
      nodes_.element(nodes_.label(data_section(std::move(entries))), selector, constant(1), 4);
  stack_.load({nodes_.load(nodes_.offset(entry, -4 * covered.low))});
  emitter_.op("gcall"_op);
  emitter_.end_flow();
}

}  // namespace trigsim::toolchain
