#include <catch2/catch.hpp>
#include <cmath>

#include "tests/system/chain_run.hpp"

namespace trigsim::test {
namespace {

TEST_CASE("a trigger decides side by side as it does when it runs alone") {
  const std::string own = "V(0,0) V(0,1) H(0,0)";
  const std::vector<std::string> events{"events.source=gun", "events.pt=1GeV", "events.count=40",
                                        "detector.hit_efficiency=0.9", "detector.noise=0.06"};
  const auto with = [&](std::vector<std::string> settings) {
    settings.insert(settings.end(), events.begin(), events.end());
    return settings;
  };
  const ChainRun all("side-by-side", with({"study.own_mask=" + own}));
  const auto same = [&](const std::string& name, const std::string& scenario,
                        const std::vector<std::string>& settings) {
    CAPTURE(name);
    const ChainRun alone(scenario, with(settings));
    CHECK(all.column(name + "_slices") == alone.column(scenario + "_slices"));
    for (const char* key : {".events", ".accepted", ".slices_fired"}) {
      CHECK(all.summary("triggers." + name + key) == alone.summary("triggers." + scenario + key));
    }
  };
  same("w3", "contiguity", {"contiguity.mask=w3"});
  same("own", "contiguity", {"contiguity.mask=" + own});
  same("window", "neural", {});
  same("chain", "neural", {"neural.rule=chain"});
  same("curvature", "neural", {"neural.rule=chain", "neural.pt=1GeV"});
}

TEST_CASE("a scan gives each trigger's fraction with its interval") {
  const ScratchFolder folder;
  const ProgramRun run = run_trigsim({"scan", "side-by-side", "--set", "events.count=20", "--vary",
                                      "events.pt=1GeV,3GeV", "--out", "scan"},
                                     folder.path());
  REQUIRE(run.status == 0);
  CHECK_THAT(read_text(folder.path() / "scan/scan.csv"),
             Catch::Contains("triggers.road.accepted,triggers.road.fraction,"
                             "triggers.road.fraction_low,triggers.road.fraction_high"));
}

TEST_CASE("a bad study or level 2 setting is refused by name") {
  for (const std::string setting :
       {"study.triggers=own", "study.triggers=w2,w2", "study.triggers=x", "study.own_mask=V(9,9)",
        "level2.timeout=2.5us"}) {
    const ProgramRun run = run_trigsim({"run", "delphi", "--set", setting});
    CHECK(run.status == 2);
    CHECK_THAT(run.err, Catch::Contains(setting.substr(0, setting.find('='))));
  }
}

TEST_CASE("weighted events give weighted fractions") {
  // A stiff muon, which fires, and then a soft one, which does not.
  std::string text = "HepMC::Version 3.02.00\nHepMC::Asciiv3-START_EVENT_LISTING\n";
  for (const auto& [weight, pt] : {std::pair{"3", "20"}, {"1", "0.3"}}) {
    text += std::string("E 0 0 1\nU GEV MM\nW ") + weight + "\nP 1 0 13 " + pt + " 0 0 " + pt +
            " 0 1\n";
  }
  const ScratchFolder folder;
  const std::string file = folder.write("two.hepmc3", text + "HepMC::Asciiv3-END_EVENT_LISTING\n");
  const ChainRun run("contiguity", {"study.triggers=w3"}, {"--events", file});
  for (const std::string trigger : {"triggers.contiguity", "triggers.w3"}) {
    CHECK(run.summary(trigger + ".accepted") == 1);
    CHECK(run.summary(trigger + ".weighted_fraction") == Approx(0.75));
    CHECK(run.summary(trigger + ".weighted_error") == Approx(std::sqrt(18.0) / 16));
  }
}

}  // namespace
}  // namespace trigsim::test
