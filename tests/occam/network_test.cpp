#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "models/base/random.hpp"
#include "tests/occam/boot.hpp"

namespace trigsim {
namespace {

using Catch::Contains;

struct Node {
  std::vector<int> free_links{0, 1, 2, 3};
  std::string placements;
  std::string exchanges;
  std::string gathering;  // of the sums below it in a tree
  std::string parent;
};

// Each node greets its neighbours the moment it starts, which would be taken for a bootstrap by one
// that is not yet loaded. The sum of all greetings then goes to the first node.
std::string random_network(int count, int& sum) {
  RandomStream random(count, "network");
  std::vector<Node> nodes(count);
  nodes[0].free_links = {1, 2, 3};
  int channels = 0;
  const auto join = [&](int a, int b, bool is_tree) {
    for (const int end : {0, 1}) {
      Node& node = nodes[end == 0 ? a : b];
      std::swap(node.free_links[random.below(static_cast<int>(node.free_links.size()))],
                node.free_links.back());
      const int link = node.free_links.back();
      node.free_links.pop_back();
      node.placements += fmt::format("      PLACE c[{}] AT {} :\n      PLACE c[{}] AT {} :\n",
                                     channels + end, link, channels + 1 - end, link + 4);
      node.exchanges += fmt::format("          c[{0}] ! {0}\n          c[{1}] ? got[{2}]\n",
                                    channels + end, channels + 1 - end, link);
      sum += channels + end;
    }
    if (is_tree)
      nodes[a].gathering +=
          fmt::format("        c[{}] ? got[4]\n        got[0] := got[0] + got[4]\n", channels + 1);
    if (is_tree) nodes[b].parent = fmt::format("c[{}] !", channels + 1);
    channels += 2;
  };
  for (int node = 1; node < count;) {
    const int parent = random.chance(0.7) ? node - 1 : random.below(node);
    if (!nodes[parent].free_links.empty()) join(parent, node++, true);
  }
  for (int attempt = 0; attempt < 2 * count; ++attempt) {
    const int a = random.below(count);
    const int b = random.below(count);
    if (a != b && !nodes[a].free_links.empty() && !nodes[b].free_links.empty()) join(a, b, false);
  }
  std::string source = fmt::format(
      "#USE \"hostio.lib\"\nPROC test (CHAN OF SP fs, ts)\n  [{}]CHAN OF INT c :\n  PLACED PAR\n",
      channels);
  for (int number = 0; number < count; ++number) {
    const Node& node = nodes[number];
    const std::string_view total = "(got[0] + got[1]) + (got[2] + got[3])";
    source += fmt::format(
        "    PROCESSOR {} {}\n{}      [5]INT got :\n      SEQ\n        got := [0, 0, 0, 0, 0]\n    "
        "    PAR\n{}{}        {}\n",
        number, random.chance(0.5) ? "T4" : "T8", node.placements, node.exchanges, node.gathering,
        number == 0 ? fmt::format("so.write.int (fs, ts, {}, 0)", total)
                    : fmt::format("{} {}", node.parent, total));
  }
  return source + ":\n";
}

TEST_CASE("a boot file loads any connected network, given the map") {
  int sum = 0;
  const test::ScratchFolder folder;
  folder.write("net.occ", random_network(GENERATE(2, 3, 7, 40), sum));
  const test::ProgramRun compiled =
      test::trigsim({"compile", "net.occ", "-o", "out.btl"}, folder.path());
  REQUIRE(compiled.err.empty());
  const test::ProgramRun run =
      test::trigsim({"boot", "out.btl", "--network", "out.map"}, folder.path());
  CHECK(run.err.empty());
  CHECK(run.out == std::to_string(sum));
}

TEST_CASE("a replicated PLACED PAR makes a ring") {
  const test::ProgramRun run = test::boot(R"(VAL INT n IS 5 :
PROC add (VAL INT amount, CHAN OF INT in, out)
  INT x :
  SEQ
    in ? x
    out ! x + amount
:
PROC ring (CHAN OF BYTE keyboard, screen, error)
  [n]CHAN OF INT hop :
  PLACED PAR
    PROCESSOR 10
      PLACE hop[0] AT 2 :
      PLACE hop[n - 1] AT 5 :
      #INCLUDE "show.inc"
      INT x :
      SEQ
        hop[0] ! 0
        last IS [hop FROM n - 1] :
        last[id (0)] ? x
        show ([x])
    PLACED PAR i = 1 FOR n - 1
      in IS hop[i - 1] :
      PROCESSOR 10 + i
        PLACE in AT 5 :
        PLACE hop[i] AT 2 :
        add (i * i, in, hop[i])
:
)",
                                          "t414");
  CHECK(run.err.empty());
  CHECK(run.out == "30\n");
}

TEST_CASE("assembly runs, and a boot file disassembles to its own source") {
  const test::ScratchFolder folder;
  folder.write("exit.s",
               "size = 8\n  ldc packet - here\n  ldpi\nhere: mint\n  ldc size\n  out\n  "
               "stopp\npacket: .byte size - 2, 0, '#'\n  .word 42\n  .byte 0\n");
  CHECK(test::trigsim({"boot", "exit.s"}, folder.path()).status == 42);
  REQUIRE(test::trigsim({"compile", "exit.s"}, folder.path()).status == 0);
  folder.write("again.s", test::trigsim({"disasm", "exit.btl"}, folder.path()).out);
  REQUIRE(test::trigsim({"compile", "again.s"}, folder.path()).status == 0);
  CHECK(test::read_text(folder.path() / "again.btl") ==
        test::read_text(folder.path() / "exit.btl"));
  CHECK(test::trigsim({"boot", "again.s"}, folder.path()).status == 42);
}

TEST_CASE("compile overwrites only a map that it wrote") {
  const test::ScratchFolder folder;
  folder.write("p.occ", "PROC p ()\n  SKIP\n:\n");
  const std::string wiring = "Connect HOST to processor 0 link 0\n";
  const std::filesystem::path map = folder.write("p.map", wiring);
  const test::ProgramRun refused = test::trigsim({"compile", "p.occ"}, folder.path());
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, Contains("p.map: is not a map that compile wrote"));
  CHECK(test::read_text(map) == wiring);
  CHECK(!exists(folder.path() / "p.btl"));

  remove(map);
  REQUIRE(test::trigsim({"compile", "p.occ", "--cpu", "t414"}, folder.path()).status == 0);
  CHECK(test::trigsim({"compile", "p.occ"}, folder.path()).status == 0);
  CHECK_THAT(test::read_text(map), Contains("processor 0 t800"));
}

TEST_CASE("compile writes nothing after a fault, and never over a source") {
  const test::ScratchFolder folder;
  const std::string source = "PROC p ()\n  [size]BYTE a :\n  a[0] := 0\n:\n";
  folder.write("p.occ", source);
  const auto refusal = [&](std::vector<std::string> options) {
    options.insert(options.begin(), {"compile", "p.occ"});
    const test::ProgramRun run = test::trigsim(options, folder.path());
    CHECK(run.status == 2);
    return run.err;
  };
  CHECK_THAT(refusal({}), Contains("p.occ:2:4: size is not declared"));
  CHECK_THAT(refusal({"-D", "size=5000", "--memory", "4KiB"}),
             Contains("5000 of arrays), but has 4096"));
  CHECK_THAT(refusal({"-D", "size=1", "-o", "p.occ"}), Contains("would overwrite the source"));
  CHECK(test::read_text(folder.path() / "p.occ") == source);
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

}  // namespace
}  // namespace trigsim
