#include "sim/scenario/scenario.hpp"

#include <catch2/catch.hpp>

#include "sim/scenario/quantity.hpp"
#include "sim/scenario/reader.hpp"
#include "sim/scenario/writer.hpp"
#include "tests/support/files.hpp"

namespace trigsim {
namespace {

using Catch::Contains;

Schema schema() {
  return {
      {.name = "events.count", .type = Type::integer, .fallback = "10", .min = "1", .max = "1e6"},
      {.name = "events.pt", .type = Type::energy, .fallback = "2GeV", .min = ">0GeV"},
      {.name = "events.source", .fallback = "gun", .choices = {"gun", "z-decay"}},
      {.name = "events.files", .type = Type::file, .list = true},
      {.name = "detector.noise", .type = Type::real, .fallback = "0"},
      {.name = "detector.cracks", .type = Type::flag, .fallback = "true"},
      {.name = "network.firmware", .type = Type::firmware},
      {.name = "network.node.N.memory", .type = Type::size},
      {.name = "device.N.link"},
  };
}

Scenario read(const std::filesystem::path& file) {
  return read_scenario(file, [](auto&, auto&) { return ScenarioRules{schema(), true}; });
}

constexpr auto example = R"(format = 1
[farm]
items = 100
gain = 2.0
table = [1, 2]
[events]
pt = "500 MeV"
files = ["a.txt", "b/a.txt", "b/"]
[network]
firmware = "farm.occ"
node.12.memory = "2MiB"
[[device]]
link = "1.1"
[[device]]
link = "0.2"
[expect]
"results.items_done" = { min = 100 }
triggers.level2.latency_ns.p99 = { max = "39us" }
)";

struct Example {
  Example() {
    folder.write("a.txt", "first");
    folder.write("b/a.txt", "second");
    folder.write("b/c/d.txt", "third");
    folder.write("farm.occ", "#USE \"hostio.lib\"\r\n  #INCLUDE \"parts/worker.occ\" -- why\r\n");
    folder.write("parts/worker.occ", "#INCLUDE \"../farm.occ\"\n");
  }

  test::ScratchFolder folder;
};

TEST_CASE("quantities are read exactly, however they are spelt") {
  CHECK(parse_time("39us", "") == 39us);
  CHECK(parse_time(" 39 µs ", "") == 39us);
  CHECK(parse_time("99999.000000000001s", "") == 99999s + Time{1});
  CHECK(parse_number("20mhz", Type::frequency, "") == 20e6);
  CHECK(parse_number("256KiB", Type::size, "") == 262144);
  CHECK(parse_number("20 Mbps", Type::bit_rate, "") == 20e6);
  CHECK(parse_number("500MeV/c", Type::energy, "") == 0.5);
  CHECK(parse_number("1mohm", Type::resistance, "") == 1e-3);
  CHECK(parse_number("1MΩ", Type::resistance, "") == 1e6);
  CHECK(parse_number("90%", Type::real, "") == 0.9);
  CHECK(parse_integer("9223372036854775807", "") == INT64_MAX);
  CHECK(format_number(39e-6, Type::time) == "39us");

  CHECK_THROWS_AS(parse_number("1MOHM", Type::resistance, ""), InputError);
  CHECK_THROWS_AS(parse_number("256KB", Type::size, ""), InputError);
  CHECK_THROWS_AS(parse_integer("9223372036854775808", ""), InputError);
  CHECK_THROWS_AS(parse_time("1e9s", ""), InputError);
}

TEST_CASE_METHOD(Example, "a scenario gives settings, constants and expectations") {
  auto scenario = read(folder.write("farm.toml", example));
  CHECK(scenario.text("system") == "chain");
  CHECK(scenario.real("events.pt") == 0.5);
  CHECK(scenario.integer("events.count") == 10);
  CHECK_FALSE(scenario.given("events.count"));
  CHECK(scenario.indices("network.node") == std::vector{12});
  CHECK(scenario.integer("network.node.12.memory") == 2 << 20);
  CHECK(scenario.text("device.1.link") == "0.2");
  CHECK_THAT(scenario.place("device.1.link"), Contains("farm.toml:15: device.1.link"));
  CHECK(scenario.file("network.firmware") == folder.path() / "farm.occ");
  CHECK(scenario.expectations().at(1).key == "triggers.level2.latency_ns.p99");
  CHECK(scenario.expectations().at(1).max == 39000);

  scenario.set("farm.items", "500");
  CHECK(std::get<std::int64_t>(scenario.constants().at(0).value) == 500);
  CHECK_THROWS_WITH(scenario.set("farm.items", "1.5"),
                    "--set: farm.items: \"1.5\" is not a whole number");
  CHECK_THROWS_WITH(scenario.set("farm.item", "1"), Contains("did you mean farm.items?"));
}

TEST_CASE_METHOD(Example, "a scenario saved on Windows reads the same") {
  std::string saved = "\xEF\xBB\xBF";
  for (const char letter : std::string(example)) {
    saved += letter == '\n' ? "\r\n" : std::string(1, letter);
  }
  const auto clean = scenario_toml(read(folder.write("farm.toml", example)));
  CHECK(scenario_toml(read(folder.write("farm.toml", saved))) == clean);
}

TEST_CASE_METHOD(Example, "a written scenario holds all that it needs") {
  const test::ScratchFolder run;
  auto first = read(folder.write("farm.toml", example));
  first.set("description", "a \"quoted\"\nline\\");
  const auto text = scenario_toml(first, keep_inputs(first, run.path()));
  remove_all(folder.path());

  const auto second = read(run.write("scenario.toml", text));
  CHECK(second.text("description") == first.text("description"));
  CHECK(std::get<double>(second.constants().at(1).value) == 2);
  CHECK(test::read_text(second.files("events.files").at(0)) == "first");
  CHECK(test::read_text(second.files("events.files").at(1)) == "second");
  CHECK(test::read_text(second.files("events.files").at(2) / "c/d.txt") == "third");
  CHECK(exists(second.file("network.firmware").parent_path() / "parts/worker.occ"));
  const test::ScratchFolder repeat;
  CHECK(scenario_toml(second, keep_inputs(second, repeat.path())) == text);
}

TEST_CASE("a fault in a scenario is named with its line") {
  const auto [lines, message] = GENERATE(table<std::string, std::string>({
      {"[events]\ncuont = 5", ":3: unknown setting events.cuont; did you mean events.count?"},
      {"[events]\nnoise = 0", ":3: unknown setting events.noise; did you mean detector.noise?"},
      {"[evnets]\ncount = 5", ":2: unknown table [evnets]; did you mean [events]?"},
      {"events.pt = \"2us\"", ":2: events.pt: \"2us\" is not in a unit of energy; use keV, MeV"},
      {"events.pt = 2", ":2: events.pt: \"2\" has no unit of energy"},
      {"events.pt = 2GeV", "clock = \"20MHz\""},
      {"events.pt = \"0GeV\"", ":2: events.pt: 0GeV is out of range (above 0GeV)"},
      {"events.count = 0", ":2: events.count: 0 is out of range (1 to 1e6)"},
      {"events.count = [1, 2]", ":2: events.count: takes one value"},
      {"events.source = \"beam\"", "\"beam\" is not one of gun, z-decay"},
      {"events.files = \"absent.txt\"", "absent.txt: No such file"},
      {"detector.noise = nan", "is not a finite number"},
      {"detector.noise = \"0,5\"", "has a comma"},
      {"detector.cracks = \"maybe\"", "is neither true nor false"},
      {"network.node.01.memory = \"1MiB\"", "unknown setting network.node.01.memory"},
      {"[[device]]\nlink = 1.0", ":3: device.0.link: takes text"},
      {"seed = 1\nseed = 2", ":3: "},
      {"[expect]\nx = { least = 1 }", ":3: x: unknown limit least"},
      {"[expect]\nx = { min = 2, max = 1 }", ":3: x: min is above max"},
      {"farm.\"a b\" = 1", "a constant's name"},
      {"a.a.a.a.a.a.a.a.a.a.a = 1", "tables nest over 8 deep"},
      {"name = \"" + std::string(20000, 'x'), ":2: the line is over 16384 bytes"},
  }));
  const test::ScratchFolder folder;
  const auto file = folder.write("bad.toml", "format = 1\n" + lines);
  CHECK_THROWS_AS(read(file), InputError);
  CHECK_THROWS_WITH(read(file), Catch::StartsWith(file) && Contains(message));
}

TEST_CASE("a scenario must state a format that we read") {
  const test::ScratchFolder folder;
  CHECK_THROWS_WITH(read(folder.write("a.toml", "")), Contains("format = 1"));
  CHECK_THROWS_WITH(read(folder.write("a.toml", "format = 2")), Contains("a.toml:1: format"));
}

}  // namespace
}  // namespace trigsim
