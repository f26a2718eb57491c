#include "sim/cli/exit_status.hpp"

#include <cstdio>
#include <filesystem>

#include "models/base/input_error.hpp"
#include "sim/report/table.hpp"

namespace trigsim {

int exit_status(const Outcome& outcome, bool expectations_met) {
  switch (outcome.ending) {
    case Ending::deadlock:
    case Ending::error_halt: return exit_stuck;
    case Ending::time_limit: return exit_time_limit;
    case Ending::interrupted: return exit_interrupted;
    case Ending::finished: break;
  }
  if (outcome.guest_status != 0) return outcome.guest_status;
  return expectations_met ? exit_success : exit_expectation_failed;
}

int status_of(const std::function<int()>& work,
              const std::function<void(const std::string&)>& report) {
  try {
    return work();
  } catch (const EarlyExit& exit) {
    return exit.status;
  } catch (const InputError& error) {
    report(error.what());
    return exit_bad_input;
  } catch (const std::filesystem::filesystem_error& error) {
    report(error.path1().string() + ": " + error.code().message());
    return exit_bad_input;
  } catch (const std::exception& error) {
    report(std::string("internal error: ") + error.what());
    return exit_internal_error;
  }
}

void tell(const std::string& message) {
  std::fflush(stdout);
  std::fprintf(stderr, "trigsim: %s\n", printable(message).c_str());
}

}  // namespace trigsim
