#include "sim/system/kinds.hpp"

#include "sim/system/analog/kinds.hpp"
#include "sim/system/chain/chain.hpp"
#include "sim/system/network/kinds.hpp"
#include "sim/system/spot/kinds.hpp"

namespace trigsim {

std::vector<SystemKind> system_kinds() {
  std::vector<SystemKind> kinds = chain_kinds();
  kinds.push_back(network_kind());
  kinds.push_back(link_bandwidth_kind());
  for (SystemKind& kind : analog_kinds()) kinds.push_back(std::move(kind));
  kinds.push_back(analog_link_kind());
  for (SystemKind& kind : spot_kinds()) kinds.push_back(std::move(kind));
  return kinds;
}

}  // namespace trigsim
