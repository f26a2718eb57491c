#include "firmware/toolchain/generate/generator.hpp"

#include <algorithm>
#include <ranges>

#include "firmware/toolchain/generate/peephole.hpp"

namespace trigsim::toolchain {
namespace {

constexpr double heaviest = 1e12;

// How often a byte of the section is read.
double density(const Section* section) {
  double weight = 0;
  double size = 1;
  for (const Instruction& instruction : section->code) {
    if (instruction.takes_no_room()) continue;
    weight += instruction.weight;
    size += 1 + static_cast<double>(instruction.item.bytes.size());
  }
  return section->runs * (section->is_data ? 1 : weight) / size;
}

std::optional<Item> resolved(const Instruction& instruction) {
  Item item = instruction.item;
  if (item.form == Item::Form::nothing) return std::nullopt;
  if (instruction.slot == nullptr) return item;
  int offset = instruction.slot->offset;
  if (instruction.from != nullptr)
    offset += instruction.from->depth_in_group() - instruction.slot->frame->depth_in_group();
  item.value += instruction.negates ? -offset : offset;
  const bool does_nothing = item.form == Item::Form::instruction && item.value == 0 &&
                            (item.op == "ajw"_op || item.op == "ldnlp"_op);
  return does_nothing ? std::nullopt : std::optional(item);
}

}  // namespace

Object generate(FrontEnd& front_end, const Processor& processor, const Target& target) {
  return Generator(front_end, processor, target).run();
}

Generator::Generator(FrontEnd& front_end, const Processor& processor, const Target& target)
    : front_end_(front_end),
      processor_(processor),
      target_(target),
      nodes_(target.chip),
      emitter_(target.error_mode != ErrorMode::halt),
      stack_(emitter_, nodes_, workspace_),
      reals_(emitter_, stack_, nodes_, workspace_),
      map_(emitter_) {}

Object Generator::run() {
  Section& section = sections_.emplace_back(Section{.runs = 1});
  Frame& frame = workspace_.new_group(nullptr);
  emitter_.at = {.section = &section, .frame = &frame, .where = processor_.where};
  object_.entry = emitter_.new_label();
  object_.vector_space = emitter_.new_label();
  frame.vector_base = nodes_.label(object_.vector_space);

  emitter_.place(object_.entry);
  map_.open(DebugMap::Nesting::body, front_end_.tree().entry_name);
  with_own_labels([&] { scoped(processor_.specifications, [&] { process(*processor_.body); }); });
  emitter_.op("stopp"_op);
  map_.close();
  close_frame(0);
  finished_.push_back(&section);

  object_.words_below = frame.below;
  object_.words_above = frame.words();
  object_.vector_words = vector_words_.offset = frame.vector_peak;
  object_.frames = map_.frames();
  link();
  return std::move(object_);
}

ScopedValue<Location> Generator::locate(Location where) {
  return {emitter_.at.where, is_in_built_in_ || where.line == 0 ? emitter_.at.where : where};
}

ScopedValue<double> Generator::weigh(double factor) {
  return {emitter_.at.weight, std::min(emitter_.at.weight * factor, heaviest)};
}

void Generator::close_frame(std::size_t first_instruction) {
  forward_stores(std::span(emitter_.at.section->code).subspan(first_instruction), emitter_.frame());
  lay_out(emitter_.frame(), emitter_.at.where);
}

Generator::Ref Generator::data(std::string bytes) {
  if (const auto found = constants_.find(bytes); found != constants_.end()) {
    emitter_.at.section->uses.push_back({found->second.second, emitter_.at.weight});
    return nodes_.label(found->second.first);
  }
  const std::string& kept = object_.data.emplace_back(std::move(bytes));
  const Label label = data_section({{.form = Item::Form::bytes, .bytes = kept}});
  constants_[kept] = {label, &sections_.back()};
  return nodes_.label(label);
}

Label Generator::data_section(std::vector<Item> items) {
  const Label label = emitter_.new_label();
  items.insert(items.begin(),
               {{.form = Item::Form::align}, {.form = Item::Form::mark, .label = label}});
  Section& section = sections_.emplace_back(Section{.is_data = true});
  for (const Item& item : items) section.code.push_back({item});
  finished_.push_back(&section);
  emitter_.at.section->uses.push_back({&section, emitter_.at.weight});
  return label;
}

// The busiest sections come first, where they are likeliest to be on the chip.
void Generator::link() {
  std::vector<std::pair<double, const Section*>> order;
  std::size_t size = 0;
  for (const Section* section : std::views::reverse(finished_)) {
    for (const Section::Use& use : section->uses) {
      use.section->runs =
          std::min(use.section->runs + section->runs * use.weight, heaviest * heaviest);
    }
    order.emplace_back(density(section), section);
    size += section->code.size();
  }
  std::ranges::stable_sort(order, std::greater{}, [](const auto& entry) { return entry.first; });
  object_.items.reserve(size);
  for (const auto& [heat, section] : order) {
    for (const Instruction& instruction : section->code) {
      if (const std::optional<Item> item = resolved(instruction)) object_.items.push_back(*item);
    }
  }
  object_.label_count = emitter_.label_count();
  thread_jumps(object_.items, object_.label_count);
}

}  // namespace trigsim::toolchain
