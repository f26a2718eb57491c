#include "firmware/toolchain/generate/generator.hpp"

namespace trigsim::toolchain {

using Ref = const Node*;

void Generator::communication(const Process& process) {
  if (process.kind == Process::Kind::read_timer) {
    const auto read_clock = [this] { emitter_.op("ldtimer"_op); };
    return write(place(*process.targets[0]), {nodes_.code(read_clock)});
  }
  if (process.kind == Process::Kind::delay) {
    stack_.load({word(*process.values[0])});
    emitter_.op("tin"_op);
    return emitter_.frame().need_below(Frame::timer_words);
  }
  Ref channel = word(*process.subject);
  if (process.transfers.size() > 1 || process.transfers[0].count != nullptr)
    channel = stack_.stable(channel);
  if (process.kind == Process::Kind::input) return input(channel, process.transfers);
  output(channel, process.transfers);
}

void Generator::input(Ref channel, std::span<const Transfer> transfers) {
  for (const Transfer& item : transfers) {
    const Scope temporaries(workspace_);
    Place first = place(item.count != nullptr ? *item.count : *item.data);
    if (item.count != nullptr) first.address = stack_.stable(first.address);
    if (item.count == nullptr && item.wanted != nullptr) conform(first, *item.wanted);
    transfer("in"_op, channel, first.address, bytes_of(first));
    if (item.count != nullptr) transfer_counted("in"_op, channel, item, read(first));
  }
}

void Generator::output(Ref channel, std::span<const Transfer> transfers) {
  for (const Transfer& item : transfers) {
    const Scope temporaries(workspace_);
    if (item.count != nullptr) {
      const Value count = repeatable(value(*item.count));
      output_scalar(channel, {.type = item.count->type, .value = count});
      transfer_counted("out"_op, channel, item, count);
      continue;
    }
    Place data = place(*item.data);
    if (item.wanted != nullptr) conform(data, *item.wanted);
    if (data.address != nullptr) {
      transfer("out"_op, channel, data.address, bytes_of(data));
    } else {
      output_scalar(channel, data);
    }
  }
}

// `outbyte` and `outword` save storing the value first, but cost more if it is stored already.
void Generator::output_scalar(Ref channel, const Place& place) {
  const int bytes = place.type->base_bytes();
  if ((bytes != 1 && bytes != 4) || place.value.low->kind == Node::Kind::load) {
    return transfer("out"_op, channel, address_of(place), constant(bytes));
  }
  stack_.load({channel, place.value.low});
  const Scope buffer(workspace_);
  workspace_.allocate_at(emitter_.frame(), 0, 1);
  emitter_.op(bytes == 1 ? "outbyte"_op : "outword"_op);
}

// Both ends leave out a message of no bytes, which a link cannot carry.
void Generator::transfer(isa::Op op, Ref channel, Ref address, Ref bytes) {
  const Label end = emitter_.new_label();
  if (bytes->range.low <= 0) {
    bytes = stack_.repeatable(bytes);
    stack_.jump_if_zero(bytes, end);
  }
  stack_.load({address, channel, bytes});
  emitter_.op(op);
  emitter_.land(end);
}

void Generator::transfer_counted(isa::Op op, Ref channel, const Transfer& item, Value count) {
  Place array = place(*item.data);
  if (item.wanted != nullptr) conform(array, *item.wanted);
  array.lengths[0] =
      bounded(integer_conversion(count, int_type).low, nodes_.sum(array.lengths[0], constant(1)));
  transfer(op, channel, array.address, bytes_of(array));
}

}  // namespace trigsim::toolchain
