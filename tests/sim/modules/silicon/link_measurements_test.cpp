#include <catch2/catch.hpp>
#include <deque>

#include "sim/modules/crossbar.hpp"
#include "sim/modules/link.hpp"
#include "sim/modules/transputer.hpp"
#include "tests/sim/modules/host/chip_end.hpp"
#include "tests/support/machine_code.hpp"

// Measurements of real links at 20 Mbit/s. docs/accuracy.md gives their sources.
namespace trigsim::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

constexpr LinkSpeed speed = LinkSpeed::mbit20;

// A sender and a receiver with a number of C004s between them.
class SwitchedPath {
 public:
  static constexpr int bytes = 1000;

  explicit SwitchedPath(int count) {
    Crossbar through;
    through.connect(0, 1);
    through.connect(1, 0);
    for (int index = 0; index < count; ++index) {
      switches_.emplace_back(sc_core::sc_gen_unique_name("c004"), speed, through);
      if (index > 0) switches_[index - 1].link[1].join(switches_[index].link[0]);
    }
    if (count == 0) {
      sender_.link.bind(wire_.a);
      receiver_.link.bind(wire_.b);
    } else {
      sender_.link.bind(switches_.front().link[0]);
      receiver_.link.bind(switches_.back().link[1]);
    }
  }

  double bytes_per_second() const { return bytes / in_seconds(sender_.finished); }

 private:
  ChipEnd sender_{sc_core::sc_gen_unique_name("sender"),
                  [](LinkPort& link) { link.write(Bytes(bytes)); }};
  ChipEnd receiver_{sc_core::sc_gen_unique_name("receiver"),
                    [](LinkPort& link) { link.read(bytes); }};
  Link wire_{sc_core::sc_gen_unique_name("wire"), Engine::fast};
  std::deque<CrossbarSwitch> switches_;
};

// What ispy does on a 25 MHz chip: it takes one byte from its parent, and times 256 more.
class LinkProbe {
 public:
  explicit LinkProbe(Time start)
      : parent_(sc_core::sc_gen_unique_name("parent"), [=](LinkPort& link) {
          link.write(boot_stream(program(), min_int + 0x400, min_int + 0x200));
          sc_core::wait(to_kernel(start - now()));
          link.write(Bytes(257));
        }) {
    parent_.link.bind(wire_.a);
    chip_.link[0].bind(wire_.b);
  }

  Word microseconds() {
    const Memory& memory = chip_.settle().memory();
    return memory.word(workspace + 8) - memory.word(workspace + 4);
  }

 private:
  static constexpr Word workspace = min_int + 0x280;

  static MachineCode program() {
    const auto input_then_time = [](int count, int local) {
      return MachineCode{"mint"_op,         {"ldnlp"_op, 448}, "mint"_op,    {"ldnlp"_op, 4},
                         {"ldc"_op, count}, "in"_op,           "ldtimer"_op, {"stl"_op, local}};
    };
    const MachineCode stop{"stopp"_op};
    return spawn(input_then_time(1, 1) + input_then_time(256, 2) + stop, workspace) + stop;
  }

  Transputer chip_{sc_core::sc_gen_unique_name("chip"), {.clock = megahertz(25)}, Engine::fast};
  ChipEnd parent_;
  Link wire_{sc_core::sc_gen_unique_name("wire"), Engine::fast};
};

}  // namespace

TEST_CASE("ispy's link probe reads 1.8 MB/s at any phase of the clock") {
  std::deque<LinkProbe> probes;
  for (Time phase = 0ns; phase < 1us; phase += 100ns) probes.emplace_back(200us + phase);
  sc_core::sc_start();
  for (LinkProbe& probe : probes) {
    CAPTURE(probe.microseconds());
    CHECK(std::lround(10 * 256.0 / probe.microseconds()) == 18);
  }
}

TEST_CASE("each end of a T800's link answers in five to six bit times") {
  const LinkTiming timing = link_timing(Chip::t800, speed);
  Exchange exchange{{{{timing}, {timing}}}};
  exchange.ends[0].start_output(3, 0ns);
  exchange.ends[1].start_input(3, 0ns);
  exchange.send(exchange.next());
  Time previous = 0ns;
  for (int packet = 1; packet < 6; ++packet) {
    const auto next = exchange.next();
    const Time delay = next.packet.start - std::exchange(previous, next.packet.start);
    CHECK(delay >= 5 * 50ns);
    CHECK(delay <= 6 * 50ns);
    exchange.send(next);
  }
}

TEST_CASE("three C004s in series halve a link's rate") {
  const SwitchedPath direct(0);
  const SwitchedPath switched(3);
  sc_core::sc_start();
  CHECK(switched.bytes_per_second() / direct.bytes_per_second() == Approx(0.5).epsilon(0.03));
}

}  // namespace trigsim::test
