#include "sim/trace/hierarchy.hpp"

#include <map>
#include <string>

namespace trigsim {
namespace {

struct Level {
  std::multimap<std::string, SignalId> signals;
  std::map<std::string, Level> scopes;
};

struct Declarer {
  WaveWriter& writer;
  const std::vector<ChosenSignal>& signals;
  std::vector<SignalId> positions = std::vector<SignalId>(signals.size());
  SignalId next = 0;

  void declare(const std::string& scope, const Level& level) {
    writer.enter_scope(scope);
    for (const auto& [name, signal] : level.signals) {
      writer.declare(name, signals[signal].signal);
      positions[signal] = next++;
    }
    for (const auto& [name, inner] : level.scopes) declare(name, inner);
    writer.leave_scope();
  }
};

}  // namespace

std::vector<SignalId> declare_hierarchy(WaveWriter& writer,
                                        const std::vector<ChosenSignal>& signals) {
  Level top;
  for (SignalId signal = 0; signal < signals.size(); ++signal) {
    Level* level = &top;
    std::string_view rest = signals[signal].signal.path;
    for (auto dot = rest.find('.'); dot != std::string_view::npos; dot = rest.find('.')) {
      level = &level->scopes[std::string(rest.substr(0, dot))];
      rest.remove_prefix(dot + 1);
    }
    level->signals.emplace(rest, signal);
  }
  Declarer declarer{writer, signals};
  declarer.declare(std::string(top_scope), top);
  return declarer.positions;
}

}  // namespace trigsim
