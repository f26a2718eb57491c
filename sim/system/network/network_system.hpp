#pragma once

#include "sim/system/network/network.hpp"

namespace trigsim {

// A network and its host, with nothing around them.
class NetworkSystem : public System {
 public:
  NetworkSystem(const SystemContext& context, NetworkDescription description,
                host::Options options);

  void report() override;

 private:
  Outcome starved() override { return network_.deadlock(); }

  Results& results_;
  TransputerNetwork network_;
  std::int64_t marks_ = 0;
};

}  // namespace trigsim
