#include "sim/system/spot/lattice.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace trigsim::spot {
namespace {

struct Plan {
  Plan(const Scenario& scenario, int passes)
      : width(scenario.integer("automaton.width")),
        height(scenario.integer("automaton.height")),
        steps(scenario.integer("automaton.steps") * passes),
        frames(std::min<int>(scenario.integer("automaton.frames") * passes, steps)),
        columns(std::min(columns_of(scenario), width)),
        rows(std::min(workers_of(scenario) / columns_of(scenario), height)),
        row_words(groups_of(word_bits, groups_of(columns, width))) {}

  FirmwareConstants with(FirmwareConstants constants) const {
    constants.insert({{"lattice.width", width},
                      {"lattice.height", height},
                      {"lattice.steps", steps},
                      {"lattice.frames", frames},
                      {"spot.columns", columns},
                      {"row.words", row_words}});
    return constants;
  }

  int width, height, steps, frames;
  int columns, rows;  // of workers
  int row_words;
};

class Lattice final : public Machine {
 public:
  Lattice(const SystemContext& context, LatticeModel model, const Plan& plan)
      : Machine(context, torus(plan.columns, plan.rows), plan.with(model.constants)),
        model_(std::move(model)),
        plan_(plan),
        start_(plan.width, plan.height) {
    model_.fill(start_);
    host::Words words;
    for (int y = 0; y < plan.height; ++y) {
      for (int plane = 0; plane < model_.planes; ++plane) append_bits(words, start_.row(y), plane);
    }
    provide("lattice", std::move(words));
    arriving_ = start_;
    take_frame();
    if (plan.columns * plan.rows < workers_of(scenario())) {
      results().notes.push_back(fmt::format("The lattice has work for only {} of the workers.",
                                            plan.columns * plan.rows));
    }
  }

  Progress progress() const override { return {updates(), plan_.steps, "steps"}; }

 private:
  void receive(const host::Block& block) override {
    if (block.name == "frame") return take_frame();
    if (block.name != "row") return Machine::receive(block);
    RowReport(block, arriving_, model_.planes * (plan_.row_words + 2))
        .unpack(model_.planes, plan_.row_words);
  }

  void take_frame() {
    last_ = arriving_;
    last_step_ = updates();
    const auto measures = model_.measure(last_);
    std::vector<CsvWriter::Cell> header{"event", "step"};
    std::vector<CsvWriter::Cell> row{frames_, updates()};
    chart_.series.resize(measures.size());
    for (auto series = chart_.series.begin(); const auto& [name, value] : measures) {
      header.emplace_back(name);
      row.emplace_back(value);
      results().set("results." + name, value);
      series->name = name;
      series->x.push_back(updates());
      series++->y.push_back(value);
    }
    if (frames_++ == 0) results().events.row(header);
    results().events.row(row);
  }

  void report_model() override {
    write_cells(start_, "start.csv", results());
    if (chart_.series.size() == 1) chart_.y.label = chart_.series[0].name;
    results().charts.push_back(std::move(chart_));
    if (last_step_ < plan_.steps) {
      results().notes.push_back(
          fmt::format("There is no final state: the results are those of step {} of {}.",
                      last_step_, plan_.steps));
      return;
    }
    write_cells(last_, "final.csv", results());
    model_.conclude(start_, last_, results());
  }

  LatticeModel model_;
  Plan plan_;
  Bitmap start_;
  Bitmap arriving_;
  Bitmap last_;  // whole frame
  std::int64_t last_step_ = 0;
  std::int64_t frames_ = 0;
  Chart chart_{.title = "Course of the run", .x = {"step"}};
};

}  // namespace

SystemKind lattice_kind(std::string name, std::string description, const std::string& firmware,
                        const Schema& settings,
                        const std::function<LatticeModel(const Scenario&)>& model) {
  const Schema shared{
      count_key("automaton.width", 256, "Width of the torus", 1, Bitmap::longest_side),
      count_key("automaton.height", 256, "Height of the torus", 1, Bitmap::longest_side),
      count_key("automaton.steps", 200, "Steps to take", 0, 1'000'000),
      count_key("automaton.frames", 4, "Times that the host is sent the lattice", 1, 500),
      columns_key(),
  };
  const auto build = [model](const SystemContext& context) {
    LatticeModel built = model(context.scenario);
    const Plan plan(context.scenario, built.passes);
    return std::make_unique<Lattice>(context, std::move(built), plan);
  };
  return kind(std::move(name), std::move(description), firmware, join({settings, shared}), build);
}

void require_even(const Scenario& scenario, std::string_view key) {
  if (scenario.integer(key) % 2 != 0) {
    throw scenario.error(key, "must be even for this lattice to wrap round");
  }
}

}  // namespace trigsim::spot
