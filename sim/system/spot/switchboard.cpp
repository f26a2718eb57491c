#include "sim/system/spot/switchboard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace trigsim::spot {
namespace {

using std::numbers::pi;

constexpr int group_size = 3;
constexpr int most_groups = 6;
// The links of a worker, as halo.occ uses them.
enum : int { before, after, left, right };

Switchboard::Node on_circle(std::string name, double turns, double radius = 1) {
  return {std::move(name), radius * std::sin(2 * pi * turns), radius * std::cos(2 * pi * turns)};
}

void connect(Switchboard& board, int a, int a_link, int b, int b_link) {
  board.wires.push_back({{a, a_link}, {b, b_link}});
}

int socket(const LinkAddress& address) { return address.unit * links_per_chip + address.link; }

// For each socket: p if it leads to the node's parent in a shortest tree, and c if to a child.
std::string farm_tree(const std::string& far_ends) {
  std::string tree(far_ends.size(), '-');
  std::vector<int> reached{0};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (int link = 0; link < links_per_chip; ++link) {
      const int near = socket({reached[next], link});
      const int far = static_cast<unsigned char>(far_ends[near]);
      if (far >= std::ssize(tree) || std::ranges::count(reached, far / links_per_chip) > 0)
        continue;
      tree[near] = 'c';
      tree[far] = 'p';
      reached.push_back(far / links_per_chip);
    }
  }
  return tree;
}

}  // namespace

FirmwareConstants Switchboard::constants() const {
  const int sockets = std::ssize(nodes) * links_per_chip;
  std::string far_ends;
  for (int near = 0; near < sockets; ++near) far_ends += static_cast<char>(sockets + near);
  for (const Wire& wire : wires) {
    far_ends[socket(wire.a)] = static_cast<char>(socket(wire.b));
    far_ends[socket(wire.b)] = static_cast<char>(socket(wire.a));
  }
  return {{"spot.workers", workers},
          {"spot.boards", std::ssize(nodes) - 1},
          {"spot.far_ends", far_ends},
          {"spot.trees", farm_tree(far_ends)}};
}

bool forms_groups(int workers) {
  return workers % group_size == 0 && workers <= most_groups * group_size;
}

Switchboard groups(int workers, const std::string& place) {
  if (!forms_groups(workers)) {
    throw InputError(place, "the wiring in groups takes 3, 6, 9, 12, 15 or 18 workers");
  }
  const int count = workers / group_size;
  const int first_half = (count + 1) / 2;
  const auto node = [&](int group, int member) {
    return 1 + group % count * group_size + member % group_size;
  };
  Switchboard board{.nodes = {{"master", 0, 1.2}}, .workers = workers};
  for (int group = 0; group < count; ++group) {
    for (int member = 0; member < group_size; ++member) {
      const double turns = (group + 0.5 + std::array{0.0, -0.25, 0.25}[member]) / count;
      board.nodes.push_back(
          on_circle(fmt::format("{:c}{}", 'a' + group, member), turns, member == 0 ? 0.68 : 1));
      connect(board, node(group, member), after, node(group, member + 1), before);
    }
    const bool is_first = group < first_half;
    connect(board, workers + (is_first ? 1 : 2), 1 + group % first_half, node(group, 0), right);
    if (count % 2 == 0 && is_first) {
      connect(board, node(group, 0), left, node(group + count / 2, 0), left);
    }
    for (int distance = 1; distance <= 2 && 2 * distance < count; ++distance) {
      const int link = distance == 1 ? left : right;
      connect(board, node(group, 1), link, node(group + distance, 2), link);
    }
  }
  // The paper has group a report to controller 2.
  for (int half = 0; half < std::min(count, 2); ++half) {
    board.nodes.push_back({fmt::format("controller{}", 2 - half), half == 0 ? 1.2 : -1.2, 0.6});
    connect(board, 0, 1 + half, workers + 1 + half, 0);
  }
  return board;
}

Switchboard loose_boards(int workers) {
  Switchboard board{.nodes = {{"master", 0, 1.3}}, .workers = workers};
  for (int worker = 0; worker < workers; ++worker) {
    board.nodes.push_back(on_circle(fmt::format("w{}", worker), 1.0 * worker / workers));
  }
  return board;
}

Switchboard torus(int columns, int rows) {
  Switchboard board = loose_boards(columns * rows);
  const auto node = [&](int column, int row) {
    return 1 + row % rows * columns + column % columns;
  };
  connect(board, 0, 1, node(0, 0), left);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      if (rows > 1) connect(board, node(column, row), after, node(column, row + 1), before);
      if (columns == 1) continue;
      if (row == 0 && column == columns - 1) {
        connect(board, 0, 2, node(column, row), right);
      } else {
        connect(board, node(column, row), right, node(column + 1, row), left);
      }
      // Bent, so that the wires that wrap round do not hide the others.
      const auto bend = [](int index, int count) {
        return 0.4 * std::sin(pi * (index + 0.5) / count);
      };
      board.nodes[node(column, row)].x = 2 * column + bend(row, rows);
      board.nodes[node(column, row)].y = -row - bend(column, columns);
    }
  }
  if (columns > 1) board.nodes[0] = {"master", columns - 1.0, 0.5};
  return board;
}

Switchboard tree(int workers) {
  constexpr int fan_out = links_per_chip - 1;
  Switchboard board = loose_boards(workers);
  board.nodes[0].y = 0;
  for (int node = 1, first = 1, width = fan_out, depth = 1; node <= workers; ++node) {
    if (node == first + width) {
      first = node;
      width *= fan_out;
      ++depth;
    }
    connect(board, (node - 1) / fan_out, 1 + (node - 1) % fan_out, node, 0);
    board.nodes[node] = on_circle(board.nodes[node].name, (node - first + 0.5) / width, depth);
  }
  return board;
}

Switchboard own_wiring(const Scenario& scenario) {
  const std::string place = scenario.place("network.wires");
  std::vector<Wire> wires;
  std::vector<LinkAddress> taken{{0, 0}};  // by the host
  for (const std::string& text : scenario.texts("network.wires")) {
    const Wire& wire = wires.emplace_back(parse_wire(text, place));
    if (wire.a.unit == wire.b.unit) {
      throw InputError(place, fmt::format("{} joins a processor to itself", text));
    }
    for (const LinkAddress& end : {wire.a, wire.b}) {
      if (end.on_crossbar || end.unit > most_boards) {
        throw InputError(place, fmt::format("{}: SPOT has the master, 0, and boards 1 to {}",
                                            to_string(end), most_boards));
      }
      if (std::ranges::count(taken, end) > 0) {
        throw InputError(place, fmt::format("link {} is wired twice", to_string(end)));
      }
      taken.push_back(end);
    }
  }
  Switchboard board = loose_boards(std::ranges::max(taken).unit);
  board.wires = std::move(wires);
  return board;
}

}  // namespace trigsim::spot
