#include "sim/system/kinds.hpp"

#include "sim/system/network/kinds.hpp"

namespace trigsim {

std::vector<SystemKind> system_kinds() {
  std::vector<SystemKind> kinds;
  kinds.push_back(network_kind());
  kinds.push_back(link_bandwidth_kind());
  return kinds;
}

}  // namespace trigsim
