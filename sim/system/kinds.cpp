#include "sim/system/kinds.hpp"

namespace trigsim {

std::vector<SystemKind> system_kinds() {
  std::vector<SystemKind> kinds;
  return kinds;
}

}  // namespace trigsim
