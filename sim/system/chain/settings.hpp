#pragma once

#include <vector>

#include "models/contiguity/lattice.hpp"
#include "models/networks/neural_settings.hpp"
#include "models/networks/segment.hpp"
#include "models/studies/panel.hpp"
#include "sim/scenario/scenario.hpp"
#include "sim/system/network/settings.hpp"

namespace trigsim {

// The keys of [contiguity], [neural] and [study].
Schema trigger_settings();
// The keys of [level2].
Schema level2_settings();

ContiguityProgram read_contiguity_program(const Scenario& scenario);
NeuralSettings read_neural_settings(const Scenario& scenario);
std::vector<Segment> read_watched_segments(const Scenario& scenario);
PanelSettings read_panel_settings(const Scenario& scenario);
// What the controller's firmware sees of [level2].
FirmwareConstants level2_constants(const Scenario& scenario);

}  // namespace trigsim
