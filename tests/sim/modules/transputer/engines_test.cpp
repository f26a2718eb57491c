#include <catch2/catch.hpp>
#include <memory>

#include "sim/modules/link.hpp"
#include "sim/modules/link_pins.hpp"
#include "sim/modules/transputer.hpp"
#include "tests/support/random_code.hpp"

namespace trigsim::test {
namespace {

using sc_core::sc_gen_unique_name;

constexpr Word memory_bytes = 1 << 15;
constexpr int ring_size = 3;

enum class Wiring : std::uint8_t { link, pins };

// Links 1 and 2 each have a sender and a receiver, of messages whose lengths need not match. One
// more process only computes, so that there is always something to run ahead with, or sleeps.
MachineCode random_traffic(std::uint64_t seed, Chip chip, bool resets) {
  RandomCode random(seed, chip, min_int + 0x1000, 0x200);
  MachineCode program;
  Word workspace = min_int + 0x100;
  for (const int channel : {1, 2, 5, 6}) {
    MachineCode body;
    for (int message = 1 + random.below(3); message > 0; --message) {
      const Word address = layout::channel_address(channel);
      const int bytes =
          std::array{1, 4, 1 + random.below(12), 1 + random.below(120)}[random.below(4)];
      body += random.work(random.below(4));
      body += channel < 4 ? random.output(address, bytes) : random.input(address, bytes);
      if (random.below(12) == 0 && resets) {
        body += {{"ldc"_op, layout::channel_address(1 + random.below(2))},
                 "resetch"_op,
                 {"stl"_op, 3},
                 {"ldl"_op, 3},
                 "mint"_op,
                 "diff"_op};
        body += MachineCode{{"ldl"_op, 3}, "runp"_op}.skipped_by("cj"_op);
      }
    }
    program += spawn(body.looped(), (workspace += 0x140) | random.below(2));
  }
  if (random.below(3) == 0) return program += {"stopp"_op};
  return program += random.work(10).looped();
}

class Host : public sc_core::sc_module {
 public:
  SC_HAS_PROCESS(Host);
  Host(const sc_core::sc_module_name& name, std::vector<std::uint8_t> stream)
      : sc_module(name), stream_(std::move(stream)) {
    SC_THREAD(boot);
  }

  LinkPort port{"port", link_timing(Chip::t800, LinkSpeed::mbit20)};

 private:
  void boot() { port.write(stream_); }

  std::vector<std::uint8_t> stream_;
};

// Chips of mixed kinds and clocks, each booted by a host of its own. Some get the same program,
// and so share its translation; others get another at the same addresses.
class Ring {
 public:
  Ring(std::uint64_t seed, Engine engine, Wiring wiring, bool resets) : engine_(engine) {
    RandomStream random(seed, "ring");
    const auto code_pool = make_code_pool();
    for (int index = 0; index < ring_size; ++index) {
      const TransputerConfig config{.chip = random.chance(0.3) ? Chip::t414 : Chip::t800,
                                    .clock = std::array{megahertz(20), megahertz(20), megahertz(30),
                                                        Frequency{17'500'000}}[random.below(4)],
                                    .memory_bytes = memory_bytes,
                                    .code_pool = code_pool};
      nodes.push_back(&make<Transputer>(config, engine));
      const MachineCode program = random_traffic(2 * seed + random.below(2), config.chip, resets);
      Host& host = make<Host>(boot_stream(program, min_int + 0x2000, min_int + 0x1800));
      join(host.port, nodes.back()->link[0], Wiring::link);
    }
    for (int index = 0; index < ring_size; ++index) {
      join(nodes[index]->link[2], nodes[(index + 1) % ring_size]->link[1], wiring);
    }
  }

  std::vector<Transputer*> nodes;

 private:
  template <class Module, class... Arguments>
  Module& make(const Arguments&... arguments) {
    auto part = std::make_shared<Module>(sc_gen_unique_name("part"), arguments...);
    parts_.push_back(part);
    return *part;
  }

  void join(LinkPort& one, LinkPort& other, Wiring wiring) {
    if (wiring == Wiring::link) {
      Link& link = make<Link>(engine_);
      one.bind(link.a);
      other.bind(link.b);
      return;
    }
    const std::array wires{&make<sc_core::sc_signal<bool>>(), &make<sc_core::sc_signal<bool>>()};
    for (int side = 0; side < 2; ++side) {
      LinkPins& pins = make<LinkPins>();
      (side == 0 ? one : other).bind(pins);
      pins.link_out(*wires[side]);
      pins.link_in(*wires[1 - side]);
    }
  }

  Engine engine_;
  std::vector<std::shared_ptr<void>> parts_;
};

bool agree(Transputer& one, Transputer& other) {
  const Processor& first = one.settle();
  const Processor& second = other.settle();
  return first.state() == second.state() &&
         first.memory().read(min_int, memory_bytes) == second.memory().read(min_int, memory_bytes);
}

// The kernel elaborates once, so the rings of all seeds run side by side.
void compare_rings(int first_seed, int seeds, Wiring wiring) {
  // Pins learn of a packet as its bits come, so a reset in mid-packet finds them further behind.
  const bool resets = wiring == Wiring::link;
  std::vector<std::pair<Ring, Ring>> pairs;
  pairs.reserve(seeds);
  for (int seed = first_seed; seed < first_seed + seeds; ++seed) {
    pairs.emplace_back(Ring(seed, Engine::reference, Wiring::link, resets),
                       Ring(seed, Engine::fast, wiring, resets));
  }
  for (const Time span : {1234567ns, 3ns, 4000001ns, 7000000ns}) {
    sc_core::sc_start(to_kernel(span));
    for (int pair = 0; pair < seeds; ++pair) {
      for (int node = 0; node < ring_size; ++node) {
        CAPTURE(first_seed + pair, node, span.count());
        REQUIRE(agree(*pairs[pair].first.nodes[node], *pairs[pair].second.nodes[node]));
      }
    }
  }
  std::uint64_t bytes = 0;
  for (auto& [reference, other] : pairs) {
    for (int node = 0; node < ring_size; ++node) {
      const std::uint64_t sent = reference.nodes[node]->link[1].bytes_sent();
      const std::uint64_t other_sent = other.nodes[node]->link[1].bytes_sent();
      const bool pins_are_behind = wiring == Wiring::pins && other_sent + 1 == sent;
      CHECK((other_sent == sent || pins_are_behind));
      bytes += sent;
    }
  }
  CHECK(bytes > 1000U * seeds);
}

}  // namespace

TEST_CASE("both engines carry random network traffic alike") { compare_rings(0, 24, Wiring::link); }

TEST_CASE("a link through pins keeps the timing of one without") {
  compare_rings(100, 6, Wiring::pins);
}

}  // namespace trigsim::test
