#include <catch2/catch.hpp>

#include "models/base/random.hpp"
#include "sim/report/expectations.hpp"
#include "sim/report/latency_charts.hpp"
#include "sim/report/page.hpp"
#include "sim/report/run_tables.hpp"
#include "sim/scan/grid.hpp"
#include "sim/scan/interval.hpp"
#include "tests/support/browser.hpp"

namespace trigsim {
namespace {

using Catch::Contains;
using Texts = std::vector<std::string>;

Results two_events() {
  Results results;
  results.stage("drift").add(20us);
  results.stage("firmware").add(10us);
  results.trigger("level2").deadline = 39us;
  results.trigger("level2").add(true, 39us);
  results.trigger("level2").add(false, 39us + Time{1});
  results.trigger("level3");
  results.nodes = {{"controller", 1000, 750, 200}};
  results.links = {{"a-b", 1740}};
  results.set("results.overlap", 0.3);
  return results;
}

TEST_CASE("percentiles are exact for few different values") {
  Distribution latency;
  for (int value = 200; value > 0; --value) latency.add(value * 1001ns);
  CHECK(latency.percentile(50) == 100 * 1001ns);
  CHECK(latency.percentile(99) == 198 * 1001ns);
  CHECK(latency.mean() == Time{100'600'500});
}

TEST_CASE("a distribution stays small, and never understates a percentile") {
  RandomStream random(1, "latency");
  std::vector<Time> values(50'000);
  Distribution latency;
  for (auto& value : values) latency.add(value = 20us + Time{random.below(20'000'000)});
  std::ranges::sort(values);
  CHECK(latency.bins().size() <= 8192);
  CHECK(latency.max() == values.back());
  CHECK(latency.percentile(99) >= values[49'499]);
  CHECK(latency.percentile(99) <= values[49'499] + 10ns);
}

TEST_CASE("a CSV row has exact times, and text that stays text") {
  std::string text;
  CsvWriter csv([&](std::string_view line) { text += line; });
  csv.row({std::int64_t{-3}, Time{33'330}, Time{20us}, {}, 0.25});
  csv.row({"=1+1", "a,\"b\"", "-5cm", "-2+cmd|x", "@x"});
  CHECK(text == "-3,33.33,20000,,0.25\n'=1+1,\"a,\"\"b\"\"\",-5cm,'-2+cmd|x,'@x\n");
}

TEST_CASE("the tables mark latency against the deadline") {
  std::string text;
  for (const auto& table : run_tables(two_events(), 1ms, 10)) text += terminal_text(table);
  CHECK_THAT(text, Contains("|" + std::string(20, ' ') + std::string(10, '#') + "         |\n"));
  CHECK_THAT(text, Contains("1 MISS 39 µs") && Contains("1740.0") && Contains("25.0 %"));
}

TEST_CASE("expectations are held against the summary") {
  const auto summary = parse_summary(summary_json(two_events(), {}, 1ms), "");
  CHECK(failed_expectations({{"triggers.level2.accepted", 1, 1},
                             {"results.overlap", 0.3, 0.3},
                             {"nodes.0.idle_cycles", 750, 750},
                             {"simulated_ns", 1e6, 1e6}},
                            summary)
            .empty());
  CHECK(failed_expectations({{"triggers.level2.latency_ns.p99", {}, 39000, "a:1"},
                             {"triggers.level3.latency_ns.p99", {}, 39000, "a:2"},
                             {"results.overlay", 0, {}, "a:3"}},
                            summary) ==
        Texts{"a:1: triggers.level2.latency_ns.p99 is 39000.001, but at most 39000 was expected",
              "a:2: triggers.level3.latency_ns.p99 has no value",
              "a:3: results.overlay is not in the summary; did you mean results.overlap?"});
}

TEST_CASE("a browser draws a page without errors, and shows the user's text as text") {
  const std::string text = "</script><img src=x onerror=alert(1)><!--";
  Page page{.title = text,
            .charts = latency_charts(two_events()),
            .pictures = {{.title = text, .cells = {2, {0, 1, -1, NAN}}},
                         {.lines = {{0, 0, 1, 1}}, .dots = {{0, 1, 9, text}}}},
            .tables = {{text, {text}, {{text}}}},
            .settings = text};
  page.charts.push_back(
      {.y = {text, true}, .series = {{text, {1, 2}, {0, 0.5}, {0, 0.4}, {0.1, 0.6}}}});
  const test::ScratchFolder folder;
  const auto drawn = test::drawn_page(folder.write("report.html", page_html(page)));
  const std::string shown = ">&lt;/script&gt;&lt;img src=x onerror=alert(1)&gt;&lt;!--";
  CHECK_THAT(drawn, Contains(shown + "</h1>") && Contains(shown + "</td>") &&
                        Contains(shown + "</pre>") && Contains("<canvas") && !Contains("<img"));
}

TEST_CASE("Clopper-Pearson intervals leave 2.5 % in each tail") {
  CHECK(clopper_pearson(0, 100).low == 0);
  CHECK(std::pow(1 - clopper_pearson(0, 100).high, 100) == Approx(0.025));
  CHECK(std::pow(clopper_pearson(20, 20).low, 20) == Approx(0.025));
  const auto [low, high] = clopper_pearson(1, 10);
  CHECK(1 - std::pow(1 - low, 10) == Approx(0.025));
  CHECK(std::pow(1 - high, 10) + 10 * high * std::pow(1 - high, 9) == Approx(0.025));
}

TEST_CASE("a grid takes lists and ranges with units") {
  const Scenario base({{.name = "pt", .type = Type::energy, .min = ">0GeV"}, {.name = "mask"}});
  Grid grid;
  grid.vary(base, "mask", "V(-1,0),b:c");
  grid.vary(base, "pt", "0.1GeV:300MeV:0.1GeV,2GeV");
  CHECK(grid.axes()[1].values == Texts{"0.1GeV", "0.2GeV", "0.3GeV", "2GeV"});
  CHECK(grid.size() == 8);
  CHECK(grid.describe(5) == "mask=b:c pt=0.2GeV");
  CHECK(grid.scenario_at(7, base).real("pt") == 2);

  CHECK_THROWS_WITH(grid.vary(base, "pt", "1GeV"), Contains("twice"));
  CHECK_THROWS_WITH(Grid().vary(base, "pt", "1GeV,0GeV"), Contains("out of range"));
  CHECK_THROWS_WITH(Grid().vary(base, "seed", "1:5:0"), Contains("never"));
  CHECK_THROWS_WITH(Grid().vary(base, "seed", "5:1:1"), Contains("never"));
  CHECK_THROWS_WITH(Grid().vary(base, "seed", "1:1e12:1"), Contains("at most"));
}

}  // namespace
}  // namespace trigsim
