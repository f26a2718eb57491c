#include "sim/trace/tracer.hpp"

#include <sys/resource.h>

#include <catch2/catch.hpp>
#include <csignal>

#include "models/base/input_error.hpp"
#include "models/base/random.hpp"
#include "sim/trace/view.hpp"
#include "tests/support/files.hpp"
#include "tests/support/program.hpp"
#include "tests/support/vcd.hpp"

namespace trigsim {
namespace {

using Catch::Contains;

struct Bench {
  test::ScratchFolder folder;
  std::filesystem::path file = folder.path() / "trace.vcd";
};

// One signal of each form, reported out of order.
void write_sample(std::unique_ptr<WaveWriter> writer) {
  Tracer tracer(SignalFilter({}), {});
  const Scope top(tracer);
  const auto wire = top.child("link").bits("wire");
  const auto byte = top.child("link").bits("byte", 8);
  const auto volts = top.child("chip 1").real("volts");
  const auto name = top.text("name");
  const auto row = top.bits("row", 66);
  tracer.start(std::move(writer));
  name.set_text(Time{30}, "ldc 1");
  wire.set(Time{10}, 1);
  wire.set(Time{30}, 0);
  byte.set(Time{10}, 0x1A5);
  tracer.flush(Time{20});
  volts.set_real(Time{20}, -0.5);
  row.set_wide(Time{20}, std::array<std::uint32_t, 3>{1, 0, 2});
  byte.set(Time{25}, 7);
  byte.set(Time{25}, 0xA5);
  tracer.finish(Time{40});
}

TEST_CASE_METHOD(Bench, "a VCD has each change once, in order of time and then of name") {
  write_sample(open_vcd(file));
  CHECK(test::read_text(file) ==
        "$version trigsim $end\n$timescale 1ps $end\n$scope module trigsim $end\n"
        "$var string 1 % name $end\n$var wire 66 & row [65:0] $end\n"
        "$scope module chip_1 $end\n$var real 64 ' volts $end\n$upscope $end\n"
        "$scope module link $end\n$var wire 8 ( byte [7:0] $end\n$var wire 1 ) wire $end\n"
        "$upscope $end\n$upscope $end\n$enddefinitions $end\n"
        "#0\n$dumpvars\ns\\040 %\nb0 &\nr0 '\nb0 (\n0)\n$end\n"
        "#10\nb10100101 (\n1)\n"
        "#20\nb1" +
            std::string(64, '0') + "1 &\nr-0.5 '\n#30\nsldc\\0401 %\n0)\n#40\n");
}

TEST_CASE_METHOD(Bench, "GTKWave's converters read the same from the VCD and the FST") {
  write_sample(open_vcd(file));
  write_sample(open_fst(folder.path() / "ours.fst"));
  REQUIRE(test::run_program({"vcd2fst", "trace.vcd", "theirs.fst"}, folder.path()).status == 0);
  const auto ours = test::parse_vcd(test::run_program({"fst2vcd", "ours.fst"}, folder.path()).out);
  CHECK(ours == test::parse_vcd(test::run_program({"fst2vcd", "theirs.fst"}, folder.path()).out));
  CHECK(ours.at("link.byte").bits_at(Time{35}) == 0xA5);
  CHECK(ours.at("chip_1.volts").at(Time{20}) == "-0.5");
}

TEST_CASE_METHOD(Bench, "a trace depends neither on the order of reports nor on its flushes") {
  constexpr int signals = 100;
  constexpr int instants = 200;
  const Time tick{GENERATE(1, 77'777, 9'000'001)};
  const auto value = [](int signal, int time) {
    return RandomStream(signal, "value", time / (1 + signal % 7)).below(3);
  };
  const auto trace = [&](std::uint64_t seed) {
    RandomStream random(seed, "order");
    std::vector<int> order(signals);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, random);
    Tracer tracer(SignalFilter({}), {20 * tick, 180 * tick});
    std::vector<Probe> probes(signals);
    for (const int s : order) {
      const auto name = "s" + std::to_string(s);
      probes[s] = s % 10 == 0 ? Scope(tracer).text(name) : Scope(tracer).bits(name, 2);
    }
    std::vector<int> next(signals);
    tracer.before_flush([&](Time now) {
      for (const int s : order) {
        for (const auto ahead = now / tick + random.below(30); next[s] < ahead; ++next[s]) {
          if (s % 10 == 0) probes[s].set_text(next[s] * tick, std::to_string(value(s, next[s])));
          if (s % 10 != 0) probes[s].set(next[s] * tick, value(s, next[s]));
        }
      }
    });
    tracer.start(open_vcd(file));
    for (int now = 0; now < instants; now += random.below(40)) tracer.flush(now * tick);
    tracer.finish(instants * tick);
    return test::read_text(file);
  };

  const auto first = trace(0);
  for (const int seed : {1, 2, 3}) CHECK(trace(seed) == first);
  const auto waves = test::parse_vcd(first);
  for (int time = 20; time < 180; ++time) {
    REQUIRE(waves.at("s13").bits_at(time * tick) == static_cast<unsigned>(value(13, time)));
    REQUIRE(waves.at("s30").at(time * tick) == std::to_string(value(30, time)));
  }
}

TEST_CASE_METHOD(Bench, "a report for a time already written is caught") {
  Tracer tracer(SignalFilter({}), {});
  const auto wire = Scope(tracer).bits("wire");
  tracer.start(open_vcd(file));
  tracer.flush(2us);
  wire.set(1us, 1);
  CHECK_THROWS_WITH(tracer.flush(3us), Contains("wire was reported late"));
}

TEST_CASE("globs choose signals, and the last that matches decides") {
  SignalFilter filter({"node1", "*.a_to_b", "-*reg", "trigsim.node1.areg", "absent"});
  CHECK(filter.choose("node1.iptr") == 0);
  CHECK(filter.choose("node2.link0.a_to_b") == 1);
  CHECK(filter.choose("node1.areg") == 3);
  CHECK_FALSE(filter.choose("node1.breg"));
  CHECK_FALSE(filter.choose("node10.iptr"));
  CHECK(filter.unmatched() == std::vector<std::string>{"absent"});
  CHECK(SignalFilter({"-node1"}).choose("node2.iptr"));
}

void write_noise(Tracer& tracer, std::unique_ptr<WaveWriter> writer, std::int64_t max_bytes) {
  const auto noise = Scope(tracer).bits("noise", 64);
  tracer.start(std::move(writer), max_bytes);
  RandomStream random(1, "noise");
  for (int time = 1; time < 10'000; ++time) noise.set(Time{time}, random());
}

TEST_CASE_METHOD(Bench, "a trace stops whole at its size limit") {
  Tracer tracer(SignalFilter({}), {});
  write_noise(tracer, open_vcd(file), 4096);
  const auto covered = tracer.finish(1us);
  CHECK(tracer.reached_limit());
  CHECK(file_size(file) < 4200);
  CHECK_THAT(test::read_text(file),
             Catch::EndsWith('#' + std::to_string(covered.to.count()) + '\n'));
}

TEST_CASE_METHOD(Bench, "a file that cannot grow is an error") {
  const auto open = GENERATE(open_vcd, open_fst);
  Tracer tracer(SignalFilter({}), {});
  write_noise(tracer, open(file), INT64_MAX);
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  const rlimit small{20'000, limit.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  CHECK_THROWS_AS(tracer.finish(1us), InputError);
  setrlimit(RLIMIT_FSIZE, &limit);
}

TEST_CASE_METHOD(Bench, "a view groups signals and finds its waveform") {
  const View view{.signals = {{{"chip.volts", Signal::Kind::real}, 1}, {{"link.byte", {}, 8}, 0}},
                  .shown = {0us, 40us},
                  .markers = {{"deadline", 39us}}};
  const auto text = gtkwave_file(view, "a \"b\".vcd");
  CHECK(text.find("-link\n@22\ntrigsim.link.byte[7:0]\n") < text.find("trigsim.chip.volts"));
  CHECK_THAT(text, Contains(" -1 39000000 -1") && Contains("[markername] Adeadline"));
  CHECK(waveform_of(folder.write("a.gtkw", text)) == folder.path() / "a \"b\".vcd");
}

}  // namespace
}  // namespace trigsim
