#pragma once

#include "models/detector/event.hpp"

namespace trigsim {

// What the files that were opened turned out to be.
struct FileCounts {
  int hepmc = 0;
  int space_points = 0;
  int undivided = 0;  // space points with no event column, but others that might be one
};

// One open file of events.
class EventFile {
 public:
  virtual ~EventFile() = default;

  // Fills an event whose index is set already. False at the end. Throws InputError.
  virtual bool read(Event& event) = 0;
};

}  // namespace trigsim
