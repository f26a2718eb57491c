#pragma once

#include <string>

namespace trigsim {

enum class Ending { finished, deadlock, error_halt, time_limit, interrupted };

struct Outcome {
  Ending ending = Ending::finished;
  std::string reason;    // for the user, unless the run finished; may have several lines
  int guest_status = 0;  // the exit status of a finished run
};

}  // namespace trigsim
