#include "sim/report/results.hpp"

#include <algorithm>

namespace trigsim {
namespace {

template <class Named>
Named& find_or_add(std::deque<Named>& all, std::string_view name) {
  const auto found = std::ranges::find(all, name, &Named::name);
  return found != all.end() ? *found : all.emplace_back(Named{.name = std::string(name)});
}

}  // namespace

void TriggerResult::add(bool fired, std::optional<Time> delay) {
  ++events;
  if (fired) ++accepted;
  if (!delay) return;
  if (deadline && *delay > *deadline) ++late;
  latency.add(*delay);
}

void Results::set(std::string_view key, Value value) {
  const auto found = std::ranges::find(values_, key, &Values::value_type::first);
  if (found == values_.end()) {
    values_.emplace_back(key, std::move(value));
  } else {
    found->second = std::move(value);
  }
}

const Results::Value* Results::find(std::string_view key) const {
  const auto found = std::ranges::find(values_, key, &Values::value_type::first);
  return found == values_.end() ? nullptr : &found->second;
}

Distribution& Results::stage(std::string_view name) { return find_or_add(stages_, name).latency; }

TriggerResult& Results::trigger(std::string_view name) { return find_or_add(triggers_, name); }

std::optional<Time> Results::deadline() const {
  std::optional<Time> latest;
  for (const auto& trigger : triggers_) latest = std::max(latest, trigger.deadline);
  return latest;
}

void Results::add_span(const EventSpan& span) {
  if (!slowest_ || span.latency > slowest_->latency) slowest_ = span;
  if (on_span) on_span(span);
}

}  // namespace trigsim
