#pragma once

#include <type_traits>
#include <utility>

namespace trigsim::toolchain {

// Gives a variable a new value until the end of the enclosing block.
template <class Value>
class ScopedValue {
 public:
  ScopedValue(Value& variable, std::type_identity_t<Value> value)
      : variable_(variable), saved_(std::exchange(variable, std::move(value))) {}
  ~ScopedValue() { variable_ = std::move(saved_); }
  ScopedValue(const ScopedValue&) = delete;
  ScopedValue& operator=(const ScopedValue&) = delete;

 private:
  Value& variable_;
  Value saved_;
};

}  // namespace trigsim::toolchain
