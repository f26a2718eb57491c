#pragma once

#include <memory>
#include <string_view>

#include "models/detector/detector.hpp"
#include "sim/formats/event_file.hpp"
#include "sim/formats/line_reader.hpp"

namespace trigsim {

bool starts_hepmc(std::string_view first_line);

// Reads HepMC2 or HepMC3 text from the current line on, and passes each event's particles through
// the detector, which must outlive the file.
std::unique_ptr<EventFile> read_hepmc(LineReader lines, Detector& detector);

}  // namespace trigsim
