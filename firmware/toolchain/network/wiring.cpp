#include "firmware/toolchain/network/wiring.hpp"

#include <algorithm>
#include <set>

#include "firmware/toolchain/source/diagnostics.hpp"

namespace trigsim::toolchain {
namespace {

using isa::LinkEnd;

constexpr LinkEnd host_link{0, 0};

struct ChannelEnd {
  LinkEnd link;
  bool is_input;
  Location where;
};

class Wiring {
 public:
  explicit Wiring(const Tree& tree) : tree_(tree) {}

  void add(int processor, const Element& channel, const Placement& placement) {
    const ChannelEnd end{{processor, placement.word % links_per_chip},
                         placement.word >= links_per_chip,
                         placement.where};
    const auto [holder, is_new] = holders_.emplace(std::pair(processor, placement.word), channel);
    if (!is_new)
      fail(end.where, "{} is already placed at {} on PROCESSOR {}", holder->second.name(),
           placement.word, number(end.link));
    std::vector<ChannelEnd>& ends = ends_[channel];
    ends.push_back(end);
    if (ends.size() == 1) return;
    if (ends.size() > 2 || ends[0].is_input == end.is_input) {
      const ChannelEnd& rival = ends[ends[0].is_input == end.is_input ? 0 : 1];
      fail(end.where,
           "{} is already {} of PROCESSOR {}; outputs are at 0 to 3 and inputs at 4 to 7",
           channel.name(), end.is_input ? "an input" : "an output", number(rival.link));
    }
    connect(ends[0].link, end.link, end.where);
    connect(end.link, ends[0].link, end.where);
  }

  // A channel with one end cannot share its link with a wire.
  void check_open_ends() const {
    for (const auto& [channel, ends] : ends_) {
      const auto partner = partners_.find(ends[0].link);
      if (ends.size() > 1 || partner == partners_.end()) continue;
      fail(ends[0].where, "link {} is wired to PROCESSOR {}, but {} is not placed there",
           ends[0].link.link, number(partner->second), channel.name());
    }
  }

  std::vector<isa::Wire> wires() const {
    std::vector<isa::Wire> all;
    for (const auto& [a, b] : partners_) {
      if (a < b) all.push_back({a, b});
    }
    return all;
  }

 private:
  int number(LinkEnd end) const { return tree_.processors[end.processor].number; }

  void connect(LinkEnd from, LinkEnd to, Location where) {
    if (from == host_link) fail(where, "link 0 of the first PROCESSOR is wired to the host");
    const LinkEnd partner = partners_.emplace(from, to).first->second;
    if (partner == to) return;
    fail(where,
         "link {} of PROCESSOR {} is wired twice: to link {} of PROCESSOR {}, and to link {} of "
         "PROCESSOR {}",
         from.link, number(from), partner.link, number(partner), to.link, number(to));
  }

  const Tree& tree_;
  std::map<std::pair<int, int>, Element> holders_;
  std::map<Element, std::vector<ChannelEnd>> ends_;
  std::map<LinkEnd, LinkEnd> partners_;
};

}  // namespace

std::vector<isa::Wire> find_wires(const Tree& tree, Diagnostics& diagnostics) {
  Wiring wiring(tree);
  for (int processor = 0; processor < std::ssize(tree.processors); ++processor) {
    for (const auto& placed : tree.processors[processor].placements) {
      if (placed.second.word >= 2 * links_per_chip) continue;
      diagnostics.attempt([&] { wiring.add(processor, placed.first, placed.second); });
    }
  }
  diagnostics.throw_if_any();
  wiring.check_open_ends();
  std::vector<isa::Wire> wires = wiring.wires();
  const std::vector<Route> routes = find_routes(tree.processors.size(), wires);
  for (std::size_t at = 0; at < routes.size(); ++at) {
    if (routes[at].parent_link >= 0) continue;
    fail(tree.processors[at].where,
         "no wires lead to PROCESSOR {} from the first, so it cannot be loaded",
         tree.processors[at].number);
  }
  return wires;
}

std::vector<isa::OpenLink> find_open_links(const Tree& tree, std::span<const Object> objects,
                                           std::span<const isa::Wire> wires) {
  std::set<LinkEnd> wired;
  for (const isa::Wire& wire : wires) wired.insert({wire.a, wire.b});
  std::vector<isa::OpenLink> open;
  for (int processor = 0; processor < std::ssize(objects); ++processor) {
    auto names = objects[processor].link_channels;
    for (const auto& [channel, placement] : tree.processors[processor].placements) {
      if (placement.word < std::ssize(names)) names[placement.word] = channel.name();
    }
    for (int link = 0; link < links_per_chip; ++link) {
      const isa::OpenLink candidate{{processor, link}, names[links_per_chip + link], names[link]};
      const bool is_used = !candidate.input_channel.empty() || !candidate.output_channel.empty();
      if (candidate.end == host_link || (is_used && !wired.contains(candidate.end)))
        open.push_back(candidate);
    }
  }
  return open;
}

std::vector<Route> find_routes(std::size_t processors, std::span<const isa::Wire> wires) {
  std::map<LinkEnd, LinkEnd> partners;
  for (const isa::Wire& wire : wires) partners.insert({{wire.a, wire.b}, {wire.b, wire.a}});
  std::vector<Route> routes(processors, {.parent_link = -1});
  routes[0].parent_link = host_link.link;
  std::vector<int> queue{0};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (int link = 0; link < links_per_chip; ++link) {
      const auto partner = partners.find({queue[next], link});
      if (partner == partners.end() || routes[partner->second.processor].parent_link >= 0) continue;
      routes[partner->second.processor].parent_link = partner->second.link;
      routes[queue[next]].children.push_back({partner->second.processor, link});
      queue.push_back(partner->second.processor);
    }
  }
  return routes;
}

}  // namespace trigsim::toolchain
