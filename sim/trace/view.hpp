#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/trace/hierarchy.hpp"

namespace trigsim {

// How GTKWave first shows a waveform.
struct View {
  struct Marker {
    std::string name;
    Time time;
  };

  std::vector<ChosenSignal> signals;  // shown in the order of their globs, grouped by scope
  TimeWindow shown;
  std::vector<Marker> markers;
};

// A GTKWave save file. A relative `waveform` starts from the folder of that file.
std::string gtkwave_file(const View& view, const std::filesystem::path& waveform);

// The waveform that a save file belongs to.
std::filesystem::path waveform_of(const std::filesystem::path& save_file);

}  // namespace trigsim
