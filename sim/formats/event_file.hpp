#pragma once

#include "models/detector/event.hpp"

namespace trigsim {

// One open file of events.
class EventFile {
 public:
  virtual ~EventFile() = default;

  // Fills an event whose index is set already. False at the end. Throws InputError.
  virtual bool read(Event& event) = 0;
};

}  // namespace trigsim
