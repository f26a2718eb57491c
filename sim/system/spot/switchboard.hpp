#pragma once

#include <string>
#include <vector>

#include "sim/system/network/settings.hpp"

namespace trigsim::spot {

inline constexpr int most_boards = 24;

// A wiring of the machine. Node 0 is the master; the workers follow, and then any controllers.
struct Switchboard {
  struct Node {
    std::string name;
    double x = 0;  // in the drawing
    double y = 0;
  };

  std::vector<Node> nodes;
  std::vector<Wire> wires;
  int workers = 0;

  // What switchboard.occ and farm.occ need to know.
  FirmwareConstants constants() const;
};

// The paper's wiring, for one to six groups of three. Throws InputError, beginning with `place`.
Switchboard groups(int workers, const std::string& place);
bool forms_groups(int workers);
// With one column, a ring.
Switchboard torus(int columns, int rows);
Switchboard tree(int workers);
// Nodes on a circle, with no wires.
Switchboard loose_boards(int workers);
// From network.wires. Throws InputError.
Switchboard own_wiring(const Scenario& scenario);

}  // namespace trigsim::spot
