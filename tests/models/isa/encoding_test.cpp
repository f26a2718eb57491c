#include "models/isa/encoding.hpp"

#include <catch2/catch.hpp>

#include "models/base/random.hpp"

namespace trigsim::isa {
namespace {

using Bytes = std::vector<std::uint8_t>;

Bytes encoded(Op op, std::int32_t operand = 0) {
  Bytes code;
  encode(code, op, operand);
  return code;
}

}  // namespace

TEST_CASE("encodings are those of the data sheet") {
  CHECK(encoded("ldc"_op, 3) == Bytes{0x43});
  CHECK(encoded("ldc"_op, 0x987) == Bytes{0x29, 0x28, 0x47});
  CHECK(encoded("ldc"_op, -31) == Bytes{0x61, 0x41});
  CHECK(encoded("add"_op) == Bytes{0xF5});
  CHECK(encoded("mul"_op) == Bytes{0x25, 0xF3});
  CHECK(encoded("fpurn"_op) == Bytes{0x22, 0x42, 0x2A, 0xFB});
}

TEST_CASE("any operand decodes to what was encoded") {
  RandomStream random(1, "operands");
  for (int trial = 0; trial < 1000; ++trial) {
    const auto operand = static_cast<std::int32_t>(random()) >> random.below(32);
    const Bytes code = encoded("adc"_op, operand);
    const Decoded decoded = decode([&](Word index) { return code.at(index); });
    CHECK(decoded.op == "adc"_op);
    CHECK(decoded.operand == static_cast<Word>(operand));
    CHECK(decoded.length == code.size());
    CHECK(encoded_length("adc"_op, operand) == std::ssize(code));
  }
}

}  // namespace trigsim::isa
