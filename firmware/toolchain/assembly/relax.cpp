#include "firmware/toolchain/assembly/item.hpp"
#include "models/isa/encoding.hpp"

namespace trigsim::toolchain {
namespace {

using Form = Item::Form;

bool depends_on_labels(const Item& item) {
  return item.form >= Form::relative && item.form <= Form::word_offset;
}

std::int32_t operand(const Item& item, Word next, const std::vector<Word>& labels) {
  switch (item.form) {
    case Form::relative: return item.value + labels[item.label] - next;
    case Form::difference: return item.value + labels[item.label] - labels[item.base];
    case Form::word_offset: return item.value + (labels[item.label] - min_int) / 4;
    default: return item.value;
  }
}

int least_length(const Item& item) {
  if (item.form == Form::instruction) return isa::encoded_length(item.op, item.value);
  if (item.form == Form::address) return 4;
  return depends_on_labels(item) ? 1 : static_cast<int>(item.bytes.size());
}

// Lengths start at their least and only grow, so this ends, with the shortest code.
std::vector<int> settle(std::span<const Item> items, Word origin, std::vector<Word>& labels) {
  std::vector<int> lengths;
  lengths.reserve(items.size());
  for (const Item& item : items) lengths.push_back(least_length(item));
  for (bool grew = true; grew;) {
    Word address = origin;
    for (std::size_t at = 0; at < items.size(); address += lengths[at++]) {
      const Item& item = items[at];
      if (item.form == Form::align) lengths[at] = static_cast<int>((0 - address) % 4);
      if (item.form == Form::label || item.form == Form::mark) labels[item.label] = address;
    }
    grew = false;
    address = origin;
    for (std::size_t at = 0; at < items.size(); ++at) {
      address += lengths[at];
      if (!depends_on_labels(items[at])) continue;
      const int needed = isa::encoded_length(items[at].op, operand(items[at], address, labels));
      grew = grew || needed > lengths[at];
      lengths[at] = std::max(lengths[at], needed);
    }
  }
  return lengths;
}

void note_line(std::vector<isa::LineEntry>& lines, Word address, Location where) {
  if (lines.empty() || lines.back().line != where.line || lines.back().file != where.file) {
    lines.push_back({address, where.file, where.line});
  }
}

}  // namespace

Assembled relax(std::span<const Item> items, int label_count, Word origin) {
  Assembled result{.labels = std::vector<Word>(label_count, origin)};
  const std::vector<int> lengths = settle(items, origin, result.labels);
  std::vector<std::uint8_t>& bytes = result.bytes;
  for (std::size_t at = 0; at < items.size(); ++at) {
    const Item& item = items[at];
    if (lengths[at] == 0) continue;
    const Word address = origin + bytes.size();
    note_line(result.lines, address, item.where);
    if (item.form == Form::bytes) {
      bytes.insert(bytes.end(), item.bytes.begin(), item.bytes.end());
    } else if (item.form == Form::address) {
      for (int shift = 0; shift < 32; shift += 8)
        bytes.push_back(result.labels[item.label] >> shift);
    } else {
      const bool is_padding = item.form == Form::align;
      const std::int32_t value = operand(item, address + lengths[at], result.labels);
      const int spare = lengths[at] - (is_padding ? 0 : isa::encoded_length(item.op, value));
      for (int count = 0; count < spare; ++count) isa::encode(bytes, "pfix"_op, 0);
      if (!is_padding) isa::encode(bytes, item.op, value);
    }
  }
  note_line(result.lines, origin + bytes.size(), {});
  return result;
}

}  // namespace trigsim::toolchain
