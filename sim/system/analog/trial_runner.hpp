#pragma once

#include <optional>

#include "sim/system/analog/evolution.hpp"
#include "sim/system/analog/problem.hpp"
#include "sim/system/system.hpp"

namespace trigsim {

// The keys for the batch of chips and for what is recorded.
Schema trial_settings();

// Runs a problem's trials one after another in simulated time, on each chip of a batch.
class TrialRunner : public System {
 public:
  TrialRunner(const SystemContext& context, const ProblemKind& kind);

  Time advance(Time limit) override;
  Progress progress() const override;
  void report() override;

 private:
  int trial() const { return static_cast<int>(done_ % problem_->trials()); }
  void begin_trial();
  void observe();
  void end_trial();
  void report_settling();

  Results& results_;
  std::unique_ptr<Problem> problem_;
  ChipSetup chip_;
  std::int64_t chips_;
  double pass_mark_;

  Network network_;
  Circuit circuit_;
  std::optional<Transient> run_;
  std::optional<Evolution> evolution_;
  Time started_{};  // of the present trial

  std::int64_t done_ = 0, right_ = 0, right_on_chip_ = 0, good_chips_ = 0;
  std::int64_t motionless_ = 0;
  Distribution settling_;
  double settled_watts_ = 0;
};

}  // namespace trigsim
