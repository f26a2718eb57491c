#include "models/base/probe.hpp"

#include <utility>

namespace trigsim {

Scope Scope::child(std::string_view name) const {
  Scope inner = *this;
  inner.prefix_.append(name).push_back('.');
  return inner;
}

Probe Scope::bits(std::string_view name, int width) const {
  return declare(name, Signal::Kind::bits, width);
}

Probe Scope::real(std::string_view name) const { return declare(name, Signal::Kind::real, 64); }

Probe Scope::text(std::string_view name) const { return declare(name, Signal::Kind::text, 1); }

TimeWindow Scope::window() const {
  return sink_ != nullptr ? sink_->window() : TimeWindow{never, never};
}

void Scope::before_flush(std::function<void(Time)> catch_up) const {
  if (sink_ != nullptr) sink_->before_flush(std::move(catch_up));
}

Probe Scope::declare(std::string_view name, Signal::Kind kind, int width) const {
  if (sink_ == nullptr) return {};
  const auto signal = sink_->declare({prefix_ + std::string(name), kind, width});
  return signal ? Probe(*sink_, *signal) : Probe();
}

}  // namespace trigsim
