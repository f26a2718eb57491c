#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "models/base/random.hpp"
#include "sim/system/spot/cells.hpp"
#include "sim/system/spot/kinds.hpp"
#include "sim/system/spot/line_measures.hpp"
#include "sim/system/spot/machine.hpp"

namespace trigsim::spot {
namespace {

constexpr int most_entries = 1 << 20;
constexpr std::int64_t most_cells = 1 << 26;
constexpr std::size_t longest_rule = 20'000;
constexpr int most_chart_points = 500;

// The new state for each index. The rule's number has these as its digits, lowest first.
std::vector<std::uint8_t> rule_table(const Scenario& scenario, int states, int entries) {
  std::string digits = scenario.text("automaton.rule");
  if (digits.empty() || digits.size() > longest_rule ||
      digits.find_first_not_of("0123456789") != std::string::npos) {
    throw scenario.error("automaton.rule",
                         fmt::format("must be a number of up to {} decimal digits", longest_rule));
  }
  std::vector<std::uint8_t> table;
  while (!digits.erase(0, digits.find_first_not_of('0')).empty()) {
    int rest = 0;
    for (char& digit : digits) {
      rest = 10 * rest + (digit - '0');
      digit = static_cast<char>('0' + rest / states);
      rest %= states;
    }
    table.push_back(rest);
  }
  if (std::ssize(table) > entries) {
    throw scenario.error("automaton.rule",
                         fmt::format("these rules are numbered below {}^{}", states, entries));
  }
  table.resize(entries);
  return table;
}

struct Plan {
  explicit Plan(const Scenario& scenario)
      : states(scenario.integer("automaton.states")),
        radius(scenario.integer("automaton.radius")),
        base(scenario.flag("automaton.totalistic") ? 1 : states),
        width(scenario.integer("automaton.width")),
        steps(scenario.integer("automaton.steps")),
        workers(std::min(workers_of(scenario), width / radius)) {
    const int span = 2 * radius + 1;
    const double entries = base == 1 ? span * (states - 1) + 1 : std::pow(states, span);
    if (entries > most_entries) {
      throw scenario.error("automaton.radius",
                           fmt::format("the rule's table would need {:.3g} bytes, and there "
                                       "are {} on a board; a totalistic rule needs far fewer",
                                       entries, scenario.integer("network.memory")));
    }
    if (workers == 0) throw scenario.error("automaton.width", "must be at least the radius");
    if (std::int64_t{width} * steps > most_cells) {
      throw scenario.error("automaton.steps",
                           fmt::format("a history may have {} cells at most", most_cells));
    }
    table = rule_table(scenario, states, std::lround(entries));
  }

  bool packed() const { return states == 2 && radius == 1; }
  int row_words() const {
    const int most_own = groups_of(workers, width);
    return packed() ? groups_of(word_bits, most_own) : groups_of(4, most_own + 2 * radius);
  }

  FirmwareConstants constants() const {
    int truth = 0;
    for (unsigned block = 0; block < 8 && packed(); ++block) {
      truth |= table[base == 1 ? std::popcount(block) : block] << block;
    }
    return {{"line.width", width},
            {"line.steps", steps},
            {"line.radius", radius},
            {"line.packed", packed()},
            {"line.truth", truth},
            {"line.base", base},
            {"line.top_weight", std::int64_t{std::lround(std::pow(base, 2 * radius))}},
            {"line.entries", std::ssize(table)},
            {"line.words", groups_of(packed() ? word_bits : 4, width)},
            {"row.words", row_words()}};
  }

  int states, radius, base, width, steps, workers;
  std::vector<std::uint8_t> table;
};

class Line final : public Machine {
 public:
  explicit Line(const SystemContext& context) : Line(context, Plan(context.scenario)) {}

  Progress progress() const override { return {updates(), 2 * plan_.steps, "steps"}; }

 private:
  Line(const SystemContext& context, Plan plan)
      : Machine(context, torus(1, plan.workers), plan.constants()),
        plan_(std::move(plan)),
        first_(plan_.width, plan_.steps + 1) {
    const int middle = plan_.width / 2;
    RandomStream random(scenario().seed(), "automaton.start");
    if (from_seed()) {
      first_.at(middle, 0) = 1;
    } else {
      for (std::uint8_t& cell : first_.row(0)) cell = random.below(plan_.states);
    }
    other_ = first_;
    other_.at(middle, 0) = (first_.at(middle, 0) + 1) % plan_.states;
    provide("table", packed(plan_.table, false));
    provide("first", packed(first_.row(0), plan_.packed()));
    provide("other", packed(other_.row(0), plan_.packed()));
    if (plan_.workers < workers_of(scenario())) {
      results().notes.push_back(
          fmt::format("The line has work for only {} of the workers.", plan_.workers));
    }
  }

  static host::Words packed(std::span<const std::uint8_t> cells, bool as_bits) {
    host::Words words;
    as_bits ? append_bits(words, cells) : append_bytes(words, cells);
    return words;
  }

  bool from_seed() const { return scenario().text("automaton.start") == "seed"; }

  void receive(const host::Block& block) override {
    if (block.name != "first" && block.name != "other") return Machine::receive(block);
    const RowReport report(block, block.name == "first" ? first_ : other_, plan_.row_words() + 2);
    if (plan_.packed()) return report.unpack(1, plan_.row_words());
    for (std::size_t x = 0, at = plan_.radius;
         x < report.piece.size() && at / 4 < report.words.size(); ++x, ++at) {
      report.piece[x] = report.words[at / 4] >> at % 4 * 8;
    }
  }

  void report_model() override {
    if (updates() < 2 * plan_.steps) return;
    Bitmap difference = first_;
    for (std::size_t at = 0; at < first_.cells.size(); ++at) {
      difference.cells[at] = first_.cells[at] != other_.cells[at];
    }
    Chart chart{.title = "Spatial entropy", .x = {"step"}, .series = {{}}};
    results().events.row({"event", "spatial_entropy", "difference_width"});
    for (int step = 0; step <= plan_.steps; ++step) {
      const double entropy = spatial_entropy(first_, plan_.states, step);
      results().events.row({std::int64_t{step}, entropy, std::int64_t{extent(difference, step)}});
      if (step % groups_of(most_chart_points, plan_.steps) != 0) continue;
      chart.series[0].x.push_back(step);
      chart.series[0].y.push_back(entropy);
    }
    results().set("results.spatial_entropy", spatial_entropy(first_, plan_.states, plan_.steps));
    results().set("results.temporal_entropy", temporal_entropy(first_, plan_.states));
    results().set("results.difference_width", std::int64_t{extent(difference, plan_.steps)});
    if (const auto dimension =
            from_seed() ? growth_dimension(first_, plan_.radius) : std::nullopt) {
      results().set("results.dimension", *dimension);
    }
    write_cells(first_, "history.csv", results());
    results().charts.push_back(std::move(chart));
    results().pictures.push_back(picture_of(first_, "History", "Time runs downwards."));
    results().pictures.push_back(
        picture_of(difference, "Difference pattern",
                   "The cells that differ when the middle one starts otherwise."));
  }

  Plan plan_;
  Bitmap first_;
  Bitmap other_;  // from a start that differs in one cell
};

}  // namespace

SystemKind line_kind() {
  const Schema settings{
      count_key("automaton.states", 2, "States of a cell, k", 2, 256),
      count_key("automaton.radius", 1, "Neighbours on each side, r", 1, 1000),
      {.name = "automaton.rule", .fallback = "90", .help = "Wolfram's number of the rule"},
      {.name = "automaton.totalistic",
       .type = Type::flag,
       .fallback = "false",
       .help = "Whether that number is a totalistic code"},
      {.name = "automaton.start",
       .fallback = "random",
       .help = "Random cells, or one cell in state 1",
       .choices = {"random", "seed"}},
      count_key("automaton.width", 600, "Cells of the ring", 1, 1 << 17),
      count_key("automaton.steps", 255, "Steps to take", 1, 1'000'000),
  };
  return kind("spot-line", "Automata in one dimension on SPOT", "line.occ", settings,
              build_system<Line>);
}

}  // namespace trigsim::spot
