#pragma once

#include <cstdint>
#include <span>

#include "models/base/time.hpp"
#include "models/isa/chip.hpp"

namespace trigsim {

// What a processor asks of its four link engines. The answers come back through `Processor`.
class Links {
 public:
  virtual ~Links() = default;

  virtual void start_output(int link, std::span<const std::uint8_t> bytes, Time start) = 0;
  virtual void start_input(int link, Word count, Time start) = 0;
  virtual void abort_output(int link) = 0;
  // Gives the bytes that had come.
  virtual std::span<const std::uint8_t> abort_input(int link) = 0;

  virtual bool byte_waiting(int link) = 0;
  // While a link is watched, a waiting byte is reported.
  virtual void watch(int link, bool watching) = 0;
  virtual void reset(int link) = 0;
};

}  // namespace trigsim
