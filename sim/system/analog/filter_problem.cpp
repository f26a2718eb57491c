#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "models/networks/memory.hpp"
#include "sim/formats/matrix.hpp"
#include "sim/system/analog/chip_settings.hpp"
#include "sim/system/analog/problem.hpp"

namespace trigsim {
namespace {

// Tracks through a window of 16 x 16 cells, for 8 entries, 5 slopes and 3 curvatures.
std::vector<Pattern> track_templates() {
  constexpr int side = 16;
  std::vector<Pattern> templates;
  for (int entry = 4; entry < 12; ++entry) {
    for (const int drift : {-4, -2, 0, 2, 4}) {
      for (const int sagitta : {-2, 0, 2}) {
        Pattern& pattern = templates.emplace_back(side * side);
        for (int row = 0; row < side; ++row) {
          const double along = row / (side - 1.0);
          const double column = entry + drift * along + 4 * sagitta * along * (1 - along);
          pattern[row * side + std::clamp<int>(std::lround(column), 0, side - 1)] = 1;
        }
      }
    }
  }
  return templates;
}

std::vector<Pattern> read_images(const std::filesystem::path& file, int pixels) {
  const Matrix matrix = read_matrix(file);
  if (matrix.columns != pixels) {
    throw matrix.wrong_shape(fmt::format("rows of {} pixels, like the templates", pixels));
  }
  for (const Matrix::Entry& entry : matrix.entries) {
    if (entry.value < 0 || entry.value > 1)
      throw InputError(matrix.place(entry), "a pixel must be from 0 to 1");
  }
  return matrix.dense();
}

class FilterProblem final : public Problem {
 public:
  explicit FilterProblem(const Scenario& scenario)
      : templates_(scenario.has("filter.templates")
                       ? read_matrix(scenario.file("filter.templates")).dense()
                       : track_templates()),
        pixels_(static_cast<int>(templates_.front().size())),
        count_(int_of(scenario, "filter.count")),
        lost_(scenario.real("filter.lost")),
        noise_(scenario.real("filter.noise")),
        seed_(scenario.seed()) {
    if (scenario.has("filter.images"))
      images_ = read_images(scenario.file("filter.images"), pixels_);
  }

  int trials() const override {
    return images_.empty() ? count_ : static_cast<int>(images_.size());
  }

  bool program(int trial, Network& network) override {
    const bool first = network.size() == 0;
    if (first) network = filter_network(templates_);
    image_ = images_.empty() ? spoiled_template(trial) : images_[trial];
    present(image_, network);
    return first;
  }

  // The chip is right if no template has a larger dot product than the one that it picks.
  Verdict judge(int /*trial*/, Transient& run) override {
    const auto volts = run.equations().inputs(run.state());
    const int picked = best_template(volts, pixels_);
    std::vector<double> products(templates_.size());
    std::ranges::transform(templates_, products.begin(), [&](const Pattern& pattern) {
      return std::inner_product(pattern.begin(), pattern.end(), image_.begin(), 0.0);
    });
    const double best = std::ranges::max(products);
    const bool right = products[picked] >= best - 1e-9 * std::abs(best);
    wrong_ += right ? 0 : 1;
    made_from_ += picked == source_ ? 1 : 0;
    if (pictures_.empty()) {
      pictures_ = {shaded("The first image", image_),
                   shaded("The template picked", templates_[picked])};
      for (const double line : volts.subspan(pixels_)) {
        lines_.x.push_back(static_cast<double>(lines_.x.size() + 1));
        lines_.y.push_back(line * 1e3);
      }
    }
    return {right, std::int64_t{picked + 1}};
  }

  void report(Results& results) const override {
    results.set("results.templates", std::ssize(templates_));
    results.set("results.wrong_picks", wrong_);
    if (images_.empty()) results.set("results.sources_found", made_from_);
    results.pictures = pictures_;
    results.charts.push_back({.title = "The templates' lines for the first image",
                              .style = Chart::Style::points,
                              .x = {"Template"},
                              .y = {"Voltage (mV)"},
                              .series = {lines_}});
  }

 private:
  Pattern spoiled_template(int trial) {
    RandomStream random(seed_, "filter image", trial);
    source_ = random.below(static_cast<int>(templates_.size()));
    Pattern image = templates_[source_];
    for (double& pixel : image) pixel = random.chance(pixel > 0 ? 1 - lost_ : noise_) ? 1 : 0;
    return image;
  }

  std::vector<Pattern> templates_, images_;
  int pixels_, count_;
  double lost_, noise_;
  std::uint64_t seed_;
  Pattern image_;
  int source_ = -1;
  std::int64_t wrong_ = 0, made_from_ = 0;
  std::vector<Picture> pictures_;
  Chart::Series lines_{"Dot product"};
};

}  // namespace

ProblemKind filter_problem() {
  return {
      "template-filter",
      "Template matching on an analog grid with no feedback",
      "template",
      {file_key("filter.templates", "A row of weights for each template, in place of the tracks"),
       file_key("filter.images", "A row of pixels, from 0 to 1, for each image"),
       ranged_key("filter.count", Type::integer, "100", "1", "1000000",
                  "Images made from the templates, when there is no file of them"),
       ranged_key("filter.lost", Type::real, "0.1", "0", "1",
                  "Chance that a made image lacks a pixel of its template"),
       ranged_key("filter.noise", Type::real, "0.05", "0", "1",
                  "Chance that any other pixel is on")},
      pose<FilterProblem>};
}

}  // namespace trigsim
