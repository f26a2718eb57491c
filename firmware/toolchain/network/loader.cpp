#include "firmware/toolchain/network/loader.hpp"

#include <algorithm>
#include <ranges>

namespace trigsim::toolchain {
namespace {

constexpr int forwarded_block = 256;
constexpr int channel_words = 9;  // the links and the event pin, then the two timer queues
constexpr int bootstrap_words_below = 4;
constexpr int bootstrap_words_above = 2;

class Writer {
 public:
  Writer(std::vector<Item>& items, int& label_count) : items_(items), label_count_(label_count) {}

  void op(isa::Op op, std::int32_t operand = 0) {
    items_.push_back({Item::Form::instruction, op, operand});
  }
  void jump(isa::Op op, Label target) {
    items_.push_back({.form = Item::Form::relative, .op = op, .label = target});
  }

  Label label() {
    items_.push_back({.form = Item::Form::label, .label = label_count_});
    return label_count_++;
  }

  void address(Word address) {
    op("mint"_op);
    const auto bytes = static_cast<std::int32_t>(address - min_int);
    if (bytes != 0) op(bytes % 4 == 0 ? "ldnlp"_op : "adc"_op, bytes % 4 == 0 ? bytes / 4 : bytes);
  }

  // Both use the buffer whose address is in the second word of the workspace.
  void input(int link, Word bytes) { transfer("in"_op, links_per_chip + link, bytes); }
  void output(int link, Word bytes) { transfer("out"_op, link, bytes); }
  void use_buffer(Word buffer) {
    address(buffer);
    op("stl"_op, 1);
  }

  // Runs `body` that many times, counting in the word at Wptr.
  template <class Body>
  void repeat(Word count, Body body) {
    if (count == 0) return;
    op("ldc"_op, static_cast<std::int32_t>(count));
    op("stl"_op, 0);
    const Label top = label();
    op("ldl"_op, 0);
    op("adc"_op, -1);
    op("stl"_op, 0);
    body();
    op("ldl"_op, 0);
    op("eqc"_op, 0);
    jump("cj"_op, top);
  }

 private:
  void transfer(isa::Op instruction, int channel, Word bytes) {
    if (bytes == 0) return;
    op("ldl"_op, 1);
    address(min_int + 4 * channel);
    op("ldc"_op, static_cast<std::int32_t>(bytes));
    op(instruction);
  }

  std::vector<Item>& items_;
  int& label_count_;
};

// Until its own code comes, a processor passes blocks on from where that code will lie.
std::vector<std::uint8_t> bootstrap(const Route& route, std::span<const Word> child_bytes,
                                    Word code, Word code_bytes, Word start) {
  std::vector<Item> items;
  int label_count = 0;
  Writer out(items, label_count);
  out.op("ajw"_op, bootstrap_words_below);
  for (const isa::Op queue : {"stlf"_op, "sthf"_op}) {
    out.op("mint"_op);
    out.op(queue);
  }
  out.repeat(channel_words + 2, [&] {
    out.op("mint"_op);
    out.op("ldl"_op, 0);
    out.op("mint"_op);
    out.op("wsub"_op);
    out.op("stnl"_op, 0);
  });
  out.use_buffer(code);
  for (std::size_t child = 0; child < route.children.size(); ++child) {
    const auto forward = [&](Word bytes) {
      out.input(route.parent_link, bytes);
      out.output(route.children[child].link, bytes);
    };
    out.repeat(child_bytes[child] / forwarded_block, [&] { forward(forwarded_block); });
    forward(child_bytes[child] % forwarded_block);
  }
  out.input(route.parent_link, code_bytes);
  out.address(start);
  out.op("gcall"_op);
  return relax(items, label_count, 0).bytes;
}

// The first address above the largest bootstrap that the route could need, and its workspace.
Word bootstrap_end(Chip chip, const Route& route, Word code) {
  const std::vector<Word> child_bytes(route.children.size(), INT32_MAX);
  const std::size_t bytes =
      bootstrap(route, child_bytes, std::max(code, min_int + 1024), INT32_MAX, UINT32_MAX).size();
  return describe(chip).mem_start +
         4 * static_cast<Word>((bytes + 3) / 4 + bootstrap_words_below + bootstrap_words_above);
}

// A byte goes up the tree from each processor once all below it are loaded, and then one comes
// down.
void await_network(Writer& out, const Route& route, bool is_first, Word buffer) {
  out.use_buffer(buffer);
  for (const isa::LinkEnd& child : route.children) out.input(child.link, 1);
  if (!is_first) {
    out.output(route.parent_link, 1);
    out.input(route.parent_link, 1);
  }
  for (const isa::LinkEnd& child : route.children) out.output(child.link, 1);
}

void relabel(isa::AddressRange& range, const std::vector<Word>& labels) {
  range = {labels[range.begin], labels[range.end]};
}

}  // namespace

Loadable locate(Object object, Chip chip, const Route& route, bool is_first, bool halts_on_error) {
  const Word mem_start = describe(chip).mem_start;
  const Word wptr = mem_start + 4 * static_cast<Word>(object.words_below);
  const Word workspace_end = wptr + 4 * static_cast<Word>(object.words_above);
  const Word code = std::max(workspace_end, bootstrap_end(chip, route, workspace_end));

  Writer out(object.items, object.label_count);
  const Label start = out.label();
  await_network(out, route, is_first, mem_start);
  out.op("ldc"_op, 0);
  out.op("sttimer"_op);
  if (chip == Chip::t800) out.op("fptesterr"_op);
  out.op("testerr"_op);
  out.op(halts_on_error ? "sethalterr"_op : "clrhalterr"_op);
  out.address(wptr);
  out.op("gajw"_op);
  out.jump("j"_op, object.entry);
  object.items.push_back({Item::Form::align});
  object.items.push_back({.form = Item::Form::mark, .label = object.vector_space});

  Assembled assembled = relax(object.items, object.label_count, code);
  const Word vector_space = assembled.labels[object.vector_space];
  const Word end = vector_space + 4 * static_cast<Word>(object.vector_words);
  for (isa::Frame& frame : object.frames) {
    relabel(frame.code, assembled.labels);
    for (isa::Variable& variable : frame.variables) relabel(variable.scope, assembled.labels);
  }
  const Word buffer_end = code + (route.children.empty() ? 0 : forwarded_block);
  return {
      .image = {.chip = chip,
                .workspace = {mem_start, workspace_end},
                .code = {code, vector_space},
                .vector_space = {vector_space, end},
                .memory_needed = std::max(end - min_int, buffer_end - min_int),
                .bytes = std::move(assembled.bytes),
                .map = {.lines = std::move(assembled.lines), .frames = std::move(object.frames)}},
      .start = assembled.labels[start]};
}

std::vector<std::uint8_t> boot_file(std::span<const Loadable> processors,
                                    std::span<const Route> routes) {
  // Children come after their parents in this order, so going backwards gives their sizes first.
  std::vector<int> order{0};
  for (std::size_t next = 0; next < order.size(); ++next) {
    for (const isa::LinkEnd& child : routes[order[next]].children) order.push_back(child.processor);
  }
  std::vector<std::vector<std::uint8_t>> parts(processors.size());
  for (const int processor : std::views::reverse(order)) {
    const Route& route = routes[processor];
    const isa::ProcessorImage& image = processors[processor].image;
    std::vector<Word> child_bytes;
    child_bytes.reserve(route.children.size());
    for (const isa::LinkEnd& child : route.children)
      child_bytes.push_back(parts[child.processor].size());
    std::vector<std::uint8_t>& part = parts[processor];
    part = bootstrap(route, child_bytes, image.code.begin, image.bytes.size(),
                     processors[processor].start);
    part.insert(part.begin(), static_cast<std::uint8_t>(part.size()));
    for (const isa::LinkEnd& child : route.children) {
      const std::vector<std::uint8_t> passed_on = std::move(parts[child.processor]);
      part.insert(part.end(), passed_on.begin(), passed_on.end());
    }
    part.insert(part.end(), image.bytes.begin(), image.bytes.end());
  }
  return std::move(parts[0]);
}

}  // namespace trigsim::toolchain
