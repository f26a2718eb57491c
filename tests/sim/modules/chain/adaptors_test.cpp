#define SC_INCLUDE_DYNAMIC_PROCESSES
#include <catch2/catch.hpp>

#include "models/detector/readout_format.hpp"
#include "sim/modules/link_pins.hpp"
#include "sim/modules/readout_adaptor.hpp"
#include "sim/modules/trigger_adaptor.hpp"

namespace trigsim {
namespace {

using Bytes = std::vector<std::uint8_t>;
template <class Value>
using Wire = sc_core::sc_signal<Value>;

// A transputer's end of the link.
struct FarEnd : sc_core::sc_module {
  FarEnd(const sc_core::sc_module_name& name, LinkAdaptor& adaptor, Chip chip, LinkSpeed speed)
      : sc_module(name), port("port", link_timing(chip, speed)) {
    port.bind(pins);
    pins.link_in(up);
    adaptor.link_out(up);
    pins.link_out(down);
    adaptor.link_in(down);
  }

  LinkPort port;
  LinkPins pins{"pins"};
  Wire<bool> up, down;
};

struct TriggerBench {
  TriggerBench(Chip chip, LinkSpeed speed)
      : adaptor(sc_core::sc_gen_unique_name("adaptor"), speed),
        far(sc_core::sc_gen_unique_name("far"), adaptor, chip, speed) {
    adaptor.contiguity_valid(contiguity_valid);
    adaptor.contiguity_slices(slices);
    adaptor.contiguity_sectors(sectors);
    adaptor.cut_short(cut_short);
    adaptor.neural_valid(neural_valid);
    adaptor.neural_slices(neural_slices);
    adaptor.end_of_run(end_of_run);
    adaptor.sent(sent);
    adaptor.waiting(waiting);
    adaptor.receiving(receiving);
    adaptor.verdict_valid(verdict_valid);
    adaptor.verdict(verdict);
    sc_core::sc_spawn([this] { offer_events(); });
    sc_core::sc_spawn([this] { control(); });
  }

  void offer_events() {
    for (const bool first : {true, false}) {
      slices = first ? 0x2A5 : 0x001;
      sectors = first ? 0x9C3 : 0x800;
      cut_short = first;
      neural_slices = first ? 0x35A : 0x100;
      contiguity_valid = true;
      neural_valid = true;
      sc_core::wait(verdict_valid.posedge_event());
      verdicts.push_back(verdict);
      times.push_back(now());
      contiguity_valid = false;
      neural_valid = false;
      sc_core::wait(sent.negedge_event());
    }
    slices = 0;
    sectors = 0;
    end_of_run = true;
  }

  void control() {
    for (const std::uint8_t reply : {0xC1, 0x00}) {
      for (const std::uint8_t byte : far.port.read(5)) received.push_back(byte);
      far.port.write({&reply, 1});
      sc_core::wait(to_kernel(20us));  // so that the next first byte waits for its acknowledge
    }
    for (const std::uint8_t byte : far.port.read(3)) received.push_back(byte);
  }

  struct Adaptor : TriggerAdaptor {
    using TriggerAdaptor::TriggerAdaptor;
    using TriggerAdaptor::wake;
  };

  Adaptor adaptor;
  FarEnd far;
  Wire<bool> contiguity_valid, cut_short, neural_valid, end_of_run, sent, waiting, receiving,
      verdict_valid;
  Wire<std::uint16_t> slices, sectors, neural_slices;
  Wire<std::uint8_t> verdict;
  Bytes received, verdicts;
  std::vector<Time> times;
};

TEST_CASE("the trigger adaptor exchanges words with either chip at every speed, and then rests") {
  std::vector<std::unique_ptr<TriggerBench>> benches;
  for (const Chip chip : {Chip::t414, Chip::t800}) {
    for (const LinkSpeed speed : {LinkSpeed::mbit5, LinkSpeed::mbit10, LinkSpeed::mbit20}) {
      benches.push_back(std::make_unique<TriggerBench>(chip, speed));
    }
  }
  sc_core::sc_start(to_kernel(1ms));
  CHECK_FALSE(sc_core::sc_pending_activity());
  for (const auto& bench : benches) {
    CHECK(bench->received == Bytes{0xA5, 0x0E, 0x67, 0x5A, 0x03,  //
                                   0x01, 0x00, 0x20, 0x00, 0x01,  //
                                   0x00, 0x00, 0x80});
    CHECK(bench->verdicts == Bytes{0xC1, 0x00});
  }
  // Six packets of 11 bits, and no more than 4 idle bits between them.
  CHECK(benches.back()->times.at(0) > 6 * 11 * 50ns);
  CHECK(benches.back()->times.at(0) < 6 * 15 * 50ns);
}

TEST_CASE("stopping an adaptor's idle clock changes no time") {
  TriggerBench gated(Chip::t414, LinkSpeed::mbit20), free_running(Chip::t414, LinkSpeed::mbit20);
  sc_core::sc_spawn([&] {
    for (sc_core::wait(to_kernel(1ns));; sc_core::wait(to_kernel(5ns))) free_running.adaptor.wake();
  });
  sc_core::sc_start(to_kernel(100us));
  CHECK(gated.times.size() == 2);
  CHECK(gated.times == free_running.times);
  CHECK(gated.received == free_running.received);
}

struct ReadoutBench {
  ReadoutBench() {
    adaptor.answer_valid(answer_valid);
    adaptor.answer(answer);
  }

  std::vector<std::uint32_t> read_words(std::size_t count) {
    std::vector<std::uint32_t> words(count);
    const Bytes bytes = far.port.read(4 * count);
    for (std::size_t at = 0; at < bytes.size(); ++at) {
      words[at / 4] |= std::uint32_t{bytes[at]} << at % 4 * 8;
    }
    return words;
  }

  ReadoutAdaptor adaptor{"adaptor", LinkSpeed::mbit20};
  FarEnd far{"far", adaptor, Chip::t800, LinkSpeed::mbit20};
  Wire<bool> answer_valid;
  Wire<std::uint8_t> answer;
};

// Several arrive in each clock, so they queue.
std::vector<Hit> some_hits(int count) {
  std::vector<Hit> hits(count);
  for (int index = 0; index < count; ++index) {
    hits[index] = {.arrival = index * 4ns,
                   .phi = static_cast<float>(index % 600) / 100,
                   .z = static_cast<float>(index % 200 - 100),
                   .row = static_cast<std::uint8_t>(index % pad_rows)};
  }
  return hits;
}

TEST_CASE("the read-out adaptor sends accepted events only, and counts the hits that overflow") {
  ReadoutBench bench;
  const std::vector<Hit> hits = some_hits(ReadoutAdaptor::buffer_hits + 5);
  std::vector<std::uint32_t> words;
  std::vector<std::int64_t> dropped;
  sc_core::sc_spawn([&] {
    for (const int count : {3, 70, 0, static_cast<int>(hits.size()), 1}) {
      bench.adaptor.acquire(std::span(hits).first(count));
      sc_core::wait(to_kernel(500ns));
      count == 70 ? bench.adaptor.discard() : bench.adaptor.send(0x201);
      sc_core::wait(bench.adaptor.emptied_event());
      dropped.push_back(bench.adaptor.dropped());
    }
  });
  sc_core::sc_spawn([&] {
    for (int event = 0; event < 4; ++event) {
      words.push_back(bench.read_words(1)[0]);
      const std::size_t count = words.back() & 0xFFFF;
      if (count > 0) std::ranges::copy(bench.read_words(count), std::back_inserter(words));
    }
    bench.far.port.write(Bytes{42});
  });
  sc_core::sc_start(to_kernel(20ms));

  std::vector<std::uint32_t> expected;
  for (const int count : {3, 0, ReadoutAdaptor::buffer_hits, 1}) {
    const bool overflow = count == ReadoutAdaptor::buffer_hits;
    expected.push_back((overflow ? 0x82010000 : 0x02010000) + count);
    for (int index = 0; index < count; ++index) expected.push_back(pack_hit(hits[index]));
  }
  CHECK(words == expected);
  CHECK(dropped == std::vector<std::int64_t>{0, 0, 0, 5, 0});
  CHECK(bench.answer.read() == 42);
  CHECK_FALSE(sc_core::sc_pending_activity());
}

}  // namespace
}  // namespace trigsim
