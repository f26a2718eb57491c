#include "sim/system/debug/debugger.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "sim/scenario/quantity.hpp"
#include "sim/scenario/spelling.hpp"
#include "sim/system/debug/node_view.hpp"
#include "sim/system/debug/stops.hpp"
#include "sim/system/network/network.hpp"
#include "sim/system/network/state_report.hpp"

namespace trigsim {
namespace {

using Words = std::span<const std::string>;
using Reply = Debugger::Reply;
using Wish = Debugger::Wish;

constexpr Word most_watched_bytes = 4096;  // each is compared after every step
constexpr Word most_shown = 4096;
constexpr int lines_around = 5;

bool is_address(std::string_view text) { return text.starts_with('#') || text.starts_with("0x"); }

Word count_at(Words words, std::size_t index, Word otherwise, Word most = ~Word{0}) {
  const Word count = index < words.size() ? parse_word(words[index]) : otherwise;
  if (count == 0 || count > most) throw InputError(fmt::format("a count is from 1 to {}", most));
  return count;
}

std::string time_text(Time time) { return format_number(in_seconds(time), Type::time); }

class Session final : public Debugger {
 public:
  Session(TransputerNetwork& network, const std::function<void()>& pause)
      : network_(network), nodes_(network.description().nodes), node_(nodes_.begin()->first) {
    for (const auto& [number, node] : nodes_) {
      network.node(number).add_observer(
          stops_.try_emplace(number, node.lines, pause).first->second);
    }
  }

  Reply obey(std::string_view line) override;

  Time next_stop() const override { return until_; }

  bool should_stop() const override {
    return now() >= until_ ||
           std::ranges::any_of(stops_, [](const auto& entry) { return entry.second.was_hit(); });
  }

  std::string stop() override {
    until_ = never;
    std::optional<int> first;
    std::string text;
    for (auto& [number, stops] : stops_) {
      const bool halted =
          describe_halt(network_.node(number).settle(), nodes_.at(number).lines).has_value();
      const std::vector<std::string> hits = stops.take_hits();
      stops.end_stepping();
      if (hits.empty() && !halted) continue;
      for (const std::string& hit : hits) text += hit.empty() ? "" : hit + '\n';
      text += view_of(number).position();
      first = first.value_or(number);
    }
    choose_node(first.value_or(node_));
    return first ? text : view_->position();
  }

  const std::string& node_name() const override { return nodes_.at(node_).name; }

 private:
  struct Command {
    std::string_view name;
    std::string_view alias;
    std::string_view arguments;  // those in brackets may be left out
    std::size_t fewest, most;
    Reply (Session::*obey)(Words);
    std::string_view help;
  };

  static std::span<const Command> commands();

  NodeView view_of(int number) { return {number, nodes_.at(number), network_.fabric(), source_}; }

  void choose_node(int number) {
    node_ = number;
    view_.emplace(view_of(number));
    process_ = level_ = 0;
  }

  int node_named(const std::string& name) const {
    std::vector<std::string> names;
    for (const auto& [number, node] : nodes_) {
      if (node.name == name || std::to_string(number) == name) return number;
      names.push_back(node.name);
    }
    throw InputError(fmt::format("there is no node {}{}", name, suggestion(name, names)));
  }

  const Process& process() const {
    if (view_->processes().empty()) throw InputError(node_name() + " has no process now");
    return view_->processes()[process_];
  }

  std::vector<Activation> whole_stack() const {
    std::vector<Activation> stack = view_->stack_of(process());
    if (stack.empty()) throw InputError("the chosen process is in code that has no source");
    return stack;
  }

  std::vector<Activation> stack() const {
    const std::vector<Activation> whole = whole_stack();
    return {whole.begin() + static_cast<std::ptrdiff_t>(level_), whole.end()};
  }

  Word address() const { return level_ == 0 ? process().address : stack().front().address; }

  Word address_of(const std::string& text) const {
    return is_address(text) ? parse_word(text)
                            : find_object(text, stack(), view_->memory()).address;
  }

  std::string shown(const Object& object) const {
    return fmt::format("{} {} = {}\n", object.type, object.name,
                       value_text(object, view_->memory()));
  }

  Reply noted(const std::string& text) { return {set_[++last_number_] = text}; }

  Reply set_breakpoint(Words words) {
    if (words.size() > 1 && (words.size() != 3 || words[1] != "on")) {
      throw InputError("write break PLACE, or break PLACE on NODE");
    }
    const std::string& place = words[0];
    std::optional<int> only;
    if (words.size() == 3 || is_address(place))
      only = words.size() == 3 ? node_named(words[2]) : node_;
    std::map<int, Location> found;
    int nearest = INT32_MAX;
    for (const auto& [number, node] : nodes_) {
      if (number != only.value_or(number)) continue;
      Location location = is_address(place)
                              ? Location{.before = {parse_word(place)},
                                         .text = place_of(node.lines, parse_word(place))}
                              : find_location(place, node.lines);
      if (location.text.empty()) continue;
      nearest = std::min(nearest, location.line);
      found[number] = std::move(location);
    }
    // A node that lacks the line would stop in some later routine.
    std::erase_if(found, [&](const auto& entry) { return entry.second.line != nearest; });
    if (found.empty()) throw InputError("no code was compiled for " + place);
    std::vector<std::string> names;
    for (const auto& [number, location] : found) {
      stops_.at(number).add_breakpoint(last_number_ + 1, location);
      names.push_back(nodes_.at(number).name);
    }
    return noted(fmt::format("Breakpoint {} at {}, on {}\n", last_number_ + 1,
                             found.begin()->second.text, fmt::join(names, ", ")));
  }

  Reply set_watch(Words words) {
    Object object = is_address(words[0]) ? Object{words[0], "INT", parse_word(words[0])}
                                         : find_object(words[0], stack(), view_->memory());
    if (words.size() > 1) {
      object.type = fmt::format("[{}]INT", count_at(words, 1, 1, most_watched_bytes / 4));
    }
    if (object.holds_pointers) throw InputError("watch one of these channels");
    const Word bytes = size_of(object.type);
    if (bytes == 0 || bytes > most_watched_bytes) {
      throw InputError(
          fmt::format("a watch needs a known size of at most {} bytes; name an "
                      "element, or a number of words",
                      most_watched_bytes));
    }
    stops_.at(node_).add_watch(last_number_ + 1, object, view_->memory());
    return noted(fmt::format("Watch {} on {} at #{:08X}, on {}\n", last_number_ + 1, object.name,
                             object.address, node_name()));
  }

  Reply remove(Words words) {
    const auto named = words.empty() ? std::nullopt : std::optional<int>(parse_word(words[0]));
    if (named && !set_.contains(*named)) {
      throw InputError("there is no breakpoint or watch " + words[0]);
    }
    std::erase_if(set_, [&](const auto& entry) {
      if (entry.first != named.value_or(entry.first)) return false;
      for (auto& node : stops_) node.second.remove(entry.first);
      return true;
    });
    return {};
  }

  Reply list_stops(Words /*words*/) {
    std::string text;
    for (const auto& entry : set_) text += entry.second;
    return {text.empty() ? "none\n" : text};
  }

  Reply go_on(Words /*words*/) { return {.wish = Wish::run}; }
  Reply quit(Words /*words*/) { return {.wish = Wish::quit}; }

  Reply run_until(Words words) {
    const std::string text = fmt::to_string(fmt::join(words, ""));
    const bool is_relative = text.starts_with('+');
    const Time time =
        parse_time(text.substr(is_relative ? 1 : 0), "until") + (is_relative ? now() : 0s);
    if (time <= now()) throw InputError("the time is " + time_text(now()) + " already");
    until_ = time;
    return {.wish = Wish::run};
  }

  Reply step_instructions(Words words) {
    stops_.at(node_).step_instructions(count_at(words, 0, 1));
    return {.wish = Wish::run};
  }

  Reply step_lines(Word count, std::vector<Activation> levels) {
    if (nodes_.at(node_).lines.files.empty()) throw InputError("there is no source; use stepi");
    const Word from = view_->processes().empty() ? 0 : address();
    stops_.at(node_).step_lines(count, from, std::move(levels));
    return {.wish = Wish::run};
  }

  Reply step(Words words) { return step_lines(count_at(words, 0, 1), {}); }
  Reply next(Words words) { return step_lines(count_at(words, 0, 1), stack()); }

  Reply finish(Words /*words*/) {
    const std::vector<Activation> levels = stack();
    const auto routine = std::ranges::find(levels, false, &Activation::is_branch);
    if (levels.end() - routine < 2) throw InputError("nothing called this routine");
    stops_.at(node_).step_lines(1, 0, {routine + 1, levels.end()});
    return {.wish = Wish::run};
  }

  Reply show_nodes(Words /*words*/) {
    std::string text;
    for (const auto& entry : nodes_) {
      const std::string position = view_of(entry.first).position();
      text += (entry.first == node_ ? "* " : "  ") + position.substr(0, position.find('\n') + 1);
    }
    return {text};
  }

  Reply pick_node(Words words) {
    choose_node(node_named(words[0]));
    return {view_->position()};
  }

  Reply pick_process(Words words) {
    const Word index = parse_word(words[0]);
    if (index >= view_->processes().size()) throw InputError("there is no process " + words[0]);
    process_ = index;
    level_ = 0;
    return {view_->source_around(address(), 0)};
  }

  Reply pick_level(Words words) {
    const Word index = parse_word(words[0]);
    if (index >= whole_stack().size()) throw InputError("there is no frame " + words[0]);
    level_ = index;
    return where({});
  }

  Reply where(Words /*words*/) { return {view_->backtrace(whole_stack(), level_)}; }
  Reply show_processes(Words /*words*/) { return {view_->process_list(process_)}; }
  Reply show_queues(Words /*words*/) { return {view_->queues()}; }
  Reply show_channels(Words /*words*/) { return {view_->channels()}; }
  Reply show_registers(Words /*words*/) { return {view_->registers()}; }
  Reply show_source(Words /*words*/) { return {view_->source_around(address(), lines_around)}; }
  Reply show_time(Words /*words*/) { return {time_text(now()) + '\n'}; }

  Reply show_variables(Words /*words*/) {
    std::string text;
    for (const Object& object : local_variables(stack(), view_->memory())) text += shown(object);
    return {text.empty() ? "none\n" : text};
  }

  Reply print(Words words) { return {shown(find_object(words[0], stack(), view_->memory()))}; }

  Reply show_memory(Words words) {
    return {view_->words(address_of(words[0]), count_at(words, 1, 4, most_shown))};
  }

  Reply show_code(Words words) {
    const Word start = words.empty() ? process().address : parse_word(words[0]);
    return {view_->code(start, count_at(words, 1, 8, most_shown))};
  }

  Reply help(Words /*words*/) {
    std::string text;
    for (const Command& command : commands()) {
      text +=
          fmt::format("{:<28} {:<3} {}\n", fmt::format("{} {}", command.name, command.arguments),
                      command.alias, command.help);
    }
    return {text};
  }

  TransputerNetwork& network_;
  const std::map<int, NodeDescription>& nodes_;
  SourceText source_;
  std::map<int, Stops> stops_;      // by node
  std::map<int, std::string> set_;  // the breakpoints and watches, by number
  int last_number_ = 0;
  Time until_{};

  int node_;
  std::optional<NodeView> view_;
  std::size_t process_ = 0;
  std::size_t level_ = 0;
};

std::span<const Session::Command> Session::commands() {
  using S = Session;
  static constexpr auto table = std::to_array<Command>({
      {"break", "b", "PLACE [on NODE]", 1, 3, &S::set_breakpoint,
       "Stop at a LINE, FILE:LINE, PROC or #ADDRESS"},
      {"watch", "w", "NAME|#ADDRESS [WORDS]", 1, 2, &S::set_watch, "Stop when memory changes"},
      {"delete", "d", "[N]", 0, 1, &S::remove, "Remove a breakpoint or watch, or all"},
      {"stops", "", "", 0, 0, &S::list_stops, "List the breakpoints and watches"},
      {"continue", "c", "", 0, 0, &S::go_on, "Run to the next stop"},
      {"run", "r", "", 0, 0, &S::go_on, "The same"},
      {"until", "u", "[+]TIME", 1, 2, &S::run_until, "Run to a time, or for one"},
      {"step", "s", "[N]", 0, 1, &S::step, "Run to this node's next line, in any process"},
      {"next", "n", "[N]", 0, 1, &S::next, "Run to this process's next line, over calls and PARs"},
      {"finish", "", "", 0, 0, &S::finish, "Run until this routine returns"},
      {"stepi", "si", "[N]", 0, 1, &S::step_instructions, "Run one instruction of this node"},
      {"nodes", "", "", 0, 0, &S::show_nodes, "Show where each node is"},
      {"node", "", "NAME|N", 1, 1, &S::pick_node, "Choose a node"},
      {"processes", "ps", "", 0, 0, &S::show_processes, "List its processes"},
      {"process", "", "N", 1, 1, &S::pick_process, "Choose one of them"},
      {"where", "bt", "", 0, 0, &S::where, "Show that process's calls"},
      {"frame", "f", "N", 1, 1, &S::pick_level, "Choose one of them"},
      {"variables", "v", "", 0, 0, &S::show_variables, "Show that routine's variables"},
      {"print", "p", "NAME[I]...", 1, 1, &S::print, "Show a variable or an element"},
      {"list", "l", "", 0, 0, &S::show_source, "Show the source around the present line"},
      {"registers", "", "", 0, 0, &S::show_registers, "Show the node's registers"},
      {"queues", "", "", 0, 0, &S::show_queues, "Show its run queues and timer queues"},
      {"channels", "", "", 0, 0, &S::show_channels, "Show the channels that a process waits on"},
      {"memory", "x", "NAME|#ADDRESS [WORDS]", 1, 2, &S::show_memory, "Show words of memory"},
      {"code", "", "[#ADDRESS [N]]", 0, 2, &S::show_code, "Disassemble"},
      {"time", "", "", 0, 0, &S::show_time, "Show the simulated time"},
      {"help", "h", "", 0, 0, &S::help, "List the commands"},
      {"quit", "q", "", 0, 0, &S::quit, "End the run"},
  });
  return table;
}

Reply Session::obey(std::string_view line) {
  std::istringstream stream{std::string(line)};
  std::vector<std::string> words;
  for (std::string word; stream >> word && !word.starts_with("--");) words.push_back(word);
  if (words.empty() || words.front().starts_with('#')) return {};

  std::vector<std::string> names;
  const Words arguments = Words(words).subspan(1);
  for (const Command& command : commands()) {
    names.emplace_back(command.name);
    if (!same_ignoring_case(command.name, words[0]) && command.alias != words[0]) continue;
    if (arguments.size() < command.fewest || arguments.size() > command.most) {
      throw InputError(
          std::string(trimmed(fmt::format("write {} {}", command.name, command.arguments))));
    }
    return (this->*command.obey)(arguments);
  }
  throw InputError(fmt::format("there is no command {}{}", words[0],
                               suggestion(words[0], names, "; help lists them")));
}

}  // namespace

std::unique_ptr<Debugger> make_debugger(TransputerNetwork& network,
                                        const std::function<void()>& pause) {
  return std::make_unique<Session>(network, pause);
}

}  // namespace trigsim
