#include <algorithm>

#include "firmware/toolchain/generate/generator.hpp"

namespace trigsim::toolchain {
namespace {

using Ref = const Node*;

constexpr double urgent_weight = 100;

}  // namespace

// The process itself becomes the last branch. The first lies lowest, so nearest to the chip.
void Generator::parallel(const Process& process) {
  const int count = static_cast<int>(process.parts.size());
  if (count == 0) return;
  if (count == 1 && !process.is_prioritised) return this->process(process[0]);
  Frame& parent = emitter_.frame();
  const auto read_priority = [this] { emitter_.op("ldpri"_op); };
  const Ref priority = process.is_prioritised ? stack_.spill(nodes_.code(read_priority)) : nullptr;
  const Label join = emitter_.new_label();
  // A lone urgent branch needs a partner to start it.
  const int branches = std::max(count, 2);
  prepare_join(branches, join);

  std::vector<std::pair<Frame*, Label>> starts;
  starts.reserve(branches);
  for (int at = 0; at < branches; ++at)
    starts.emplace_back(&workspace_.new_branch(parent), emitter_.new_label());
  const int first_ordinary = process.is_prioritised ? 1 : 0;
  for (int at = first_ordinary; at < branches - 1; ++at)
    start(starts[at].second, nodes_.slot(starts[at].first->origin), false);
  if (process.is_prioritised) start(starts[0].second, nodes_.slot(starts[0].first->origin), true);
  emitter_.adjust_to(*starts.back().first);

  int words_below = 0;
  int vector_top = parent.vector_top;
  for (int at = branches - 1; at >= 0; --at) {
    const auto [frame, entry] = starts[at];
    const bool is_urgent = at < first_ordinary;
    const auto weight = weigh(is_urgent && process.where.line > 0 ? urgent_weight : 1);
    emitter_.at.frame = frame;
    frame->vector_top = frame->vector_peak = vector_top;
    const std::size_t first = emitter_.size();
    emitter_.land(entry);
    map_.open(DebugMap::Nesting::branch);
    if (at < count) this->process(process[at]);
    if (is_urgent) {
      // The last branch to end goes on as the parent, so it must have the parent's priority.
      stack_.load({nodes_.bit_or(nodes_.slot(frame->origin), priority)});
      emitter_.op("runp"_op);
      emitter_.op("stopp"_op);
    }
    end_branch(parent);
    close_frame(first);
    frame->shift = checked_words(std::int64_t{words_below} + frame->words(), process.where);
    words_below = checked_words(std::int64_t{frame->shift} + frame->below, process.where);
    vector_top = frame->vector_peak;
  }
  emitter_.at.frame = &parent;
  parent.need_below(words_below);
  parent.vector_peak = std::max(parent.vector_peak, vector_top);
  emitter_.land(join);
}

// The branch's code comes first, because its size goes into the loop that starts the copies.
void Generator::replicated_parallel(const Process& process) {
  const std::int64_t count = process.replicator->count->bits;
  if (count <= 0) return;
  Frame& parent = emitter_.frame();
  const Ref base = stack_.stable(word(*process.replicator->base));
  const Label entry = emitter_.new_label();
  const Label launch = emitter_.new_label();
  const Label join = emitter_.new_label();
  prepare_join(static_cast<int>(std::min<std::int64_t>(count + 1, INT32_MAX)), join);
  emitter_.jump(launch);

  Frame& frame = workspace_.new_group(&parent);
  Slot& index = workspace_.above(frame, 1);
  Slot& vector_pointer = workspace_.above(frame, 1);
  frame.vector_base = nodes_.held(vector_pointer);
  emitter_.at.frame = &frame;
  const std::size_t first = emitter_.size();
  emitter_.place(entry);
  map_.open(DebugMap::Nesting::branch);
  scoped({}, [&] {
    const Range range{base->range.low, base->range.high + count - 1};
    bind(*process.replicator->index,
         {.type = &int_type,
          .value = {nodes_.held(index, 0, {.range = range.fits_word() ? range : Range{}})}});
    this->process(process[0]);
  });
  end_branch(parent);
  close_frame(first);
  for (Slot* slot : {&index, &frame.link, &vector_pointer}) slot->offset = frame.top.offset++;

  emitter_.at.frame = &parent;
  emitter_.land(launch);
  const int stride = frame.words() + frame.below;
  parent.need_below(checked_words(Frame::channel_words + count * stride, process.where));
  parent.vector_peak =
      std::max(parent.vector_peak,
               checked_words(parent.vector_top + count * frame.vector_peak, process.where));
  repeat(constant(0), constant(count), [&](Ref copy) {
    const Ref lowest = nodes_.slot(
        parent.origin, frame.below - Frame::channel_words - static_cast<int>(count) * stride);
    const Ref origin = stack_.stable(nodes_.element(lowest, copy, constant(stride), 4));
    const auto pass = [&](const Slot& slot, Ref value) {
      stack_.assign(nodes_.offset(origin, 4 * slot.offset), value);
    };
    pass(index, nodes_.sum(base, copy));
    pass(frame.link, nodes_.slot(parent.origin));
    if (vector_pointer.references > 0) {
      pass(vector_pointer,
           nodes_.element(nodes_.offset(parent.vector_base, 4 * std::int64_t{parent.vector_top}),
                          copy, constant(frame.vector_peak), 4));
    }
    start(entry, origin, false);
  });
  stack_.load({nodes_.slot(parent.origin)});
  emitter_.op("endp"_op);
  emitter_.end_flow();
  emitter_.land(join);
}

// `endp` finds the address to go on from, and the count of branches, in the parent's first words.
void Generator::prepare_join(int count, Label join) {
  Slot& block = workspace_.allocate_at(emitter_.frame(), 0, 2);
  stack_.assign(nodes_.slot(block, 1), constant(count));
  emitter_.load_address(join);
  stack_.store(nodes_.slot(block, 0));
}

void Generator::start(Label entry, Ref workspace, bool is_urgent) {
  if (is_urgent) {
    emitter_.load_address(entry);
    stack_.store(nodes_.offset(workspace, -4));
    stack_.push(workspace);
    return emitter_.op("runp"_op);
  }
  const Label next = emitter_.new_label();
  emitter_.load_difference(entry, next);
  stack_.push(workspace, 2);
  emitter_.op("startp"_op);
  emitter_.emit({.form = Item::Form::mark, .label = next});
}

void Generator::end_branch(Frame& parent) {
  stack_.push(nodes_.slot(parent.origin));
  emitter_.op("endp"_op);
  emitter_.end_flow();
  map_.close();
}

}  // namespace trigsim::toolchain
