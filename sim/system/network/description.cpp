#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "sim/scenario/spelling.hpp"
#include "sim/system/network/compiler_settings.hpp"
#include "sim/system/network/settings.hpp"
#include "sim/system/network/whole_file.hpp"

namespace trigsim {
namespace {

// Gathers a network from its settings, its wiring files and its firmware.
class Describer {
 public:
  Describer(const Scenario& scenario, NetworkKeys keys)
      : scenario_(scenario), keys_(std::move(keys)) {
    if (is_set("network.shape")) {
      merge(parse_shape(scenario.text("network.shape"), scenario.place("network.shape")));
    }
    if (is_set("network.wiring")) merge(read_wiring(scenario.file("network.wiring")));
    if (!is_set("network.wires")) return;
    for (const std::string& wire : scenario.texts("network.wires")) {
      wiring_.add(parse_wire(wire, scenario.place("network.wires")));
    }
  }

  void load_firmware(FirmwareConstants constants) {
    const std::filesystem::path file = scenario_.file("network.firmware");
    const std::string extension = file.extension();
    if (same_ignoring_case(extension, ".occ") || same_ignoring_case(extension, ".s")) {
      adopt(toolchain::compile(file, compile_options(std::move(constants))), file);
    } else {
      for (const char* key : {"network.error_mode", "network.include", "network.define"}) {
        if (scenario_.has(key)) throw scenario_.error(key, "is for a source, not a boot file");
      }
      const std::string bytes = read_whole_file(file);
      network_.boot_file.assign(bytes.begin(), bytes.end());
    }
  }

  NetworkDescription finish() {
    place_host();
    for (const auto& [number, chip] : wiring_.nodes) configure(number);
    check_names();
    for (const int crossbar : scenario_.indices("network.crossbar")) set_routes(crossbar);
    network_.wires = std::move(wiring_.wires);
    network_.crossbar_speed = speed_at(keys_.link_speed);
    return std::move(network_);
  }

 private:
  // A system may leave out the settings that make no sense for it.
  bool is_set(const std::string& key) const { return scenario_.settings().contains(key); }

  void merge(const Wiring& more) {
    for (const auto& [number, chip] : more.nodes) wiring_.nodes[number] = chip;
    for (const Wire& wire : more.wires) wiring_.add(wire);
    if (more.host) wiring_.host = more.host;
  }

  toolchain::CompileOptions compile_options(FirmwareConstants constants) const {
    for (const UserConstant& constant : scenario_.constants()) {
      const auto define = [&](const auto& value) {
        // A list is not a VAL, but an input that the firmware asks the host for.
        if constexpr (std::is_constructible_v<toolchain::Setting, decltype(value)>) {
          constants.try_emplace(constant.name, value);
        }
      };
      std::visit(define, constant.value);
    }
    toolchain::CompileOptions options{
        .chip = chip_of(0, Chip::t800),
        .chip_of = [this](int number, Chip in_source) { return chip_of(number, in_source); },
        .memory_of = [this](int number) { return memory_of(number); },
        .constants = std::move(constants)};
    if (is_set("network.error_mode")) {
      options.error_mode = parse_error_mode(scenario_.text("network.error_mode"),
                                            scenario_.place("network.error_mode"));
    }
    for (const std::filesystem::path& folder : scenario_.files("network.include")) {
      add_folder(options, folder, scenario_.place("network.include"));
    }
    for (const std::string& text : scenario_.texts("network.define")) {
      add_definition(options, text, scenario_.place("network.define"));
    }
    return options;
  }

  void adopt(isa::Program program, const std::string& place) {
    const auto address = [&](isa::LinkEnd end) {
      return LinkAddress{program.processors[end.processor].number, end.link};
    };
    for (isa::ProcessorImage& image : program.processors) {
      wiring_.add_node(image.number, place);
      wiring_.nodes[image.number] = image.chip;
      network_.nodes[image.number].lines = std::move(image.map);
    }
    // The settings may repeat the firmware's wires, and add to them.
    std::vector<Wire> stated = std::exchange(wiring_.wires, {});
    for (const isa::Wire& wire : program.wires) {
      const auto repeats = [&](const Wire& other) {
        return other.joins(address(wire.a), address(wire.b));
      };
      if (const auto same = std::ranges::find_if(stated, repeats); same != stated.end()) {
        stated.erase(same);
      }
      wiring_.add({address(wire.a), address(wire.b), place});
    }
    for (const Wire& wire : stated) wiring_.add(wire);
    if (!wiring_.host) wiring_.host = address({0, 0});
    network_.boot_file = std::move(program.boot_file);
  }

  void place_host() {
    const std::string place = scenario_.place("network.host");
    const int first = wiring_.nodes.empty() ? 0 : wiring_.nodes.begin()->first;
    network_.host = is_set("network.host") ? parse_link(scenario_.text("network.host"), place)
                                           : wiring_.host.value_or(LinkAddress{first, 0});
    if (network_.host.on_crossbar) throw InputError(place, "the host must be on a transputer");
    if (wiring_.nodes.empty()) wiring_.add_node(network_.host.unit, place);
    if (!wiring_.nodes.contains(network_.host.unit)) {
      throw InputError(place, fmt::format("there is no node {}", network_.host.unit));
    }
  }

  static std::string node_key(int number, std::string_view name) {
    return fmt::format("network.node.{}.{}", number, name);
  }

  // The node's own setting if there is one, and otherwise the shared one.
  std::string key_for(int number, std::string_view name, const std::string& shared) const {
    return is_set(node_key(number, name)) ? node_key(number, name) : shared;
  }

  Chip chip_of(int number, Chip otherwise) const {
    const std::string key = key_for(number, "cpu", keys_.cpu);
    if (is_set(key)) return parse_chip(scenario_.text(key), key);
    const auto node = wiring_.nodes.find(number);
    return node == wiring_.nodes.end() ? otherwise : node->second.value_or(otherwise);
  }

  Word memory_of(int number) const {
    return scenario_.integer(key_for(number, "memory", "network.memory"));
  }

  LinkSpeed speed_at(const std::string& key) const {
    return static_cast<LinkSpeed>(scenario_.integer(key) / 1'000'000);
  }

  void configure(int number) {
    NodeDescription& node = network_.nodes[number];
    const std::string name = node_key(number, "name");
    node.name = is_set(name) ? scenario_.text(name) : fmt::format("node{}", number);

    TransputerConfig& config = node.config;
    config.chip = chip_of(number, Chip::t800);
    config.clock = scenario_.frequency(key_for(number, "clock", "network.clock"));
    config.memory_bytes = memory_of(number);
    config.memory_cycles = static_cast<int>(
        scenario_.integer(key_for(number, "memory_cycles", "network.memory_cycles")));
    const std::string speed = key_for(number, "link_speed", keys_.link_speed);
    config.link_speeds.fill(speed_at(speed));
    config.link_speeds[0] = speed_at(key_for(number, "link0_speed", speed));

    const ChipDescriptor chip = describe(config.chip);
    if (config.memory_bytes < chip.on_chip_bytes) {
      throw scenario_.error(key_for(number, "memory", "network.memory"),
                            fmt::format("a {} has {} bytes on chip, so its memory cannot be less",
                                        chip.name, chip.on_chip_bytes));
    }
  }

  void check_names() const {
    for (const int number : scenario_.indices("network.node")) {
      if (network_.nodes.contains(number)) continue;
      throw InputError(
          scenario_.place(scenario_.settings().lower_bound(node_key(number, ""))->first),
          fmt::format("there is no node {}", number));
    }
    const auto is_plain = [](unsigned char letter) {
      return std::isalnum(letter) != 0 || letter == '_';
    };
    std::set<std::string> taken{"host"};
    for (const auto& [number, node] : network_.nodes) {
      if (!is_set(node_key(number, "name"))) taken.insert(node.name);
    }
    for (const auto& [number, node] : network_.nodes) {
      const std::string key = node_key(number, "name");
      if (node.name.empty() || !std::ranges::all_of(node.name, is_plain)) {
        throw scenario_.error(key, "a node's name has only letters, digits and _");
      }
      if (is_set(key) && !taken.insert(node.name).second) {
        throw scenario_.error(key, fmt::format("the name {} is taken", node.name));
      }
    }
  }

  void set_routes(int crossbar) {
    const std::string key = fmt::format("network.crossbar.{}.routes", crossbar);
    Crossbar& routes = network_.routes[crossbar];
    for (const std::string& text : scenario_.texts(key)) {
      std::vector<int> links;
      for (const std::string& end : split(text, '-')) {
        links.push_back(parse_count(end).value_or(crossbar_links));
      }
      if (links.size() != 2 || std::ranges::max(links) >= crossbar_links) {
        throw scenario_.error(
            key, fmt::format("{:?} is not a pair of links from 0 to 31, such as 3-17", text));
      }
      for (const int link : links) {
        if (!routes.input_of(link)) continue;
        throw scenario_.error(key, fmt::format("link {} is routed twice", link));
      }
      routes.connect(links[0], links[1]);
      routes.connect(links[1], links[0]);
    }
  }

  const Scenario& scenario_;
  NetworkKeys keys_;
  Wiring wiring_;
  NetworkDescription network_;
};

}  // namespace

NetworkDescription describe_network(const Scenario& scenario, FirmwareConstants constants,
                                    const NetworkKeys& keys) {
  Describer describer(scenario, keys);
  describer.load_firmware(std::move(constants));
  return describer.finish();
}

NetworkDescription describe_bare_network(const Scenario& scenario) {
  return Describer(scenario, {}).finish();
}

}  // namespace trigsim
