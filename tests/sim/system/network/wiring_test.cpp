#include "sim/system/network/wiring.hpp"

#include <catch2/catch.hpp>

#include "sim/system/network/settings.hpp"
#include "tests/support/files.hpp"

namespace trigsim {
namespace {

using Catch::Contains;

std::string listed(const std::vector<Wire>& wires) {
  std::string text;
  for (const Wire& wire : wires) text += to_string(wire.a) + "-" + to_string(wire.b) + " ";
  return text;
}

Wiring read(const std::string& text) {
  const test::ScratchFolder folder;
  return read_wiring(folder.write("net", text));
}

TEST_CASE("each shape has its wires") {
  CHECK(listed(parse_shape("pipeline:3", "").wires) == "0.2-1.1 1.2-2.1 ");
  CHECK(listed(parse_shape("ring:3", "").wires) == "0.2-1.1 1.2-2.1 2.2-0.1 ");
  CHECK(listed(parse_shape("tree:4", "").wires) == "0.2-1.1 0.3-2.1 1.2-3.1 ");
  CHECK(listed(parse_shape("torus:2x2", "").wires) ==
        "0.2-1.1 1.2-0.1 2.2-3.1 3.2-2.1 0.3-2.0 1.3-3.0 3.3-1.0 ");
  CHECK(parse_shape("pipeline:1", "").nodes.size() == 1);
}

TEST_CASE("a shape's chips repeat over its nodes") {
  const Wiring wiring = parse_shape("ring:3:T800, t414", "");
  CHECK(wiring.nodes == decltype(wiring.nodes){{0, Chip::t800}, {1, Chip::t414}, {2, Chip::t800}});
}

TEST_CASE("a bad shape or wire is refused with its place") {
  for (const char* shape : {"", "ring", "ring:0", "ring:2x2", "torus:4", "cube:8", "tree:-1"}) {
    CHECK_THROWS_WITH(parse_shape(shape, "here"), Contains("here: ") && Contains("not a shape"));
  }
  CHECK_THROWS_WITH(parse_shape("torus:99999x99999", "here"), Contains("at most 4096 nodes"));
  CHECK_THROWS_WITH(parse_shape("ring:2:t9000", "here"), Contains("not a chip"));
  CHECK_THROWS_WITH(parse_wire("0.4-1.1", "here"), Contains("here: there is no link 0.4"));
  CHECK_THROWS_WITH(parse_wire("0.1-c0.32", "here"), Contains("links 0 to 31"));
  CHECK_THROWS_WITH(parse_wire("0.1", "here"), Contains("not a wire"));
  CHECK_THROWS_WITH(parse_wire("0-1", "here"), Contains("not a link"));
  CHECK(listed({parse_wire(" 0.3 - C2.Config", "")}) == "0.3-c2.config ");
}

TEST_CASE("a collector's map gives wires, chips and the host's link") {
  const Wiring wiring = read(
      "Memory map for 'root' processor 0 T414\r\n"
      "Memory map for 'a worker' processor 1 T805\r\n"
      "  Boot processor 1 down link 1 from processor 0 link 2\r\n"
      "  Connect HOST to processor 0 link 3\r\n"
      "  Connect\u00A0processor 1 link 1 to processor 0 link 2\r\n");
  CHECK(listed(wiring.wires) == "1.1-0.2 ");
  CHECK(wiring.host == LinkAddress{0, 3});
  CHECK(wiring.nodes == decltype(wiring.nodes){{0, Chip::t414}, {1, Chip::t800}});
}

TEST_CASE("a spy.net table lists a wire from one end or both") {
  const Wiring wiring = read(
      "\xEF\xBB\xBF-- three nodes\nlink SHM\nnode 21 tcp://example\n\n"
      "0\tHOST - 1-1\n1 - 0-2 2-1  -- the middle\n2");
  CHECK(listed(wiring.wires) == "0.2-1.1 1.2-2.1 ");
  CHECK(wiring.host == LinkAddress{0, 0});
}

TEST_CASE("a bad wiring file is refused with its line") {
  CHECK_THROWS_WITH(read("0 host\n1 - 0-7\n"), Contains("net:2: there is no link 0.7"));
  CHECK_THROWS_WITH(read("0 host\n1 host\n"), Contains("net:2: the host is already on link 0.0"));
  CHECK_THROWS_WITH(read("0 host\n0 -\n"), Contains("net:2: node 0 has a row already"));
  CHECK_THROWS_WITH(read("0 host 1\n"), Contains("net:1: \"1\" should be"));
  CHECK_THROWS_WITH(read("\nConnect processor 1 link 1 to\n"), Contains("net:2: expected"));
  CHECK_THROWS_WITH(read("Connect processor 1 link 1 to processor 2\n"), Contains("expected"));
  CHECK_THROWS_WITH(read("Memory map for 'a' processor 0 T212\n"), Contains("not a chip"));
  CHECK_THROWS_WITH(read("-- nothing\n"), Contains("describes no processor"));
}

TEST_CASE("a node's own settings come before the network's, and those before the shape's") {
  Scenario scenario(network_settings());
  scenario.set("network.shape", "pipeline:3:t414");
  scenario.set("network.clock", "25MHz");
  scenario.set("network.node.1.cpu", "t800");
  scenario.set("network.node.1.clock", "30MHz");
  scenario.set("network.node.0.link0_speed", "10Mbit/s");
  const NetworkDescription network = describe_bare_network(scenario);
  CHECK(network.nodes.at(0).config.chip == Chip::t414);
  CHECK(network.nodes.at(1).config.chip == Chip::t800);
  CHECK(network.nodes.at(2).config.clock == megahertz(25));
  CHECK(network.nodes.at(1).config.clock == megahertz(30));
  CHECK(network.nodes.at(0).config.link_speeds[0] == LinkSpeed::mbit10);
  CHECK(network.nodes.at(0).config.link_speeds[1] == LinkSpeed::mbit20);
}

TEST_CASE("settings that fit no network are refused") {
  const auto [key, value, cause] = GENERATE(table<std::string, std::string, std::string>({
      {"network.node.5.clock", "20MHz", "there is no node 5"},
      {"network.node.0.name", "node1", "the name node1 is taken"},
      {"network.node.0.name", "a.b", "only letters"},
      {"network.memory", "2KiB", "a t800 has 4096 bytes on chip"},
      {"network.host", "7.0", "there is no node 7"},
      {"network.crossbar.0.routes", "1-2,2-3", "link 2 is routed twice"},
      {"network.crossbar.0.routes", "1-32", "not a pair of links"},
  }));
  Scenario scenario(network_settings());
  scenario.set("network.shape", "pipeline:2");
  scenario.set(key, value);
  CHECK_THROWS_WITH(describe_bare_network(scenario), Contains(key) && Contains(cause));
}

}  // namespace
}  // namespace trigsim
