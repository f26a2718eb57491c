#include "sim/scenario/shipped.hpp"

namespace trigsim {

std::filesystem::path shipped_root() {
  const auto program = std::filesystem::read_symlink("/proc/self/exe");
  const auto installed = (program.parent_path() / DATA_FROM_PROGRAM).lexically_normal();
  return exists(installed / "sim/scenarios") ? installed : CHECKOUT;
}

}  // namespace trigsim
