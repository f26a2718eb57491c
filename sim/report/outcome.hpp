#pragma once

#include <array>
#include <string>
#include <string_view>

namespace trigsim {

enum class Ending { finished, deadlock, error_halt, time_limit, interrupted };

// As "status" in summary.json.
constexpr std::string_view name_of(Ending ending) {
  constexpr std::array names{"finished", "deadlock", "error halt", "time limit", "interrupted"};
  return names.at(static_cast<int>(ending));
}

struct Outcome {
  Ending ending = Ending::finished;
  std::string reason;    // for the user, unless the run finished; may have several lines
  int guest_status = 0;  // the exit status of a finished run
};

}  // namespace trigsim
