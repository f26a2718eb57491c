#include "sim/host/packet.hpp"

#include <algorithm>

namespace trigsim::host {

std::string_view name_of(Tag tag) {
  const auto among = [tag](Tag first, std::initializer_list<const char*> names) -> const char* {
    const auto index = static_cast<std::size_t>(tag) - static_cast<std::size_t>(first);
    return index < names.size() ? std::data(names)[index] : nullptr;
  };
  for (const char* name :
       {among(Tag::open, {"open", "close", "read", "write", "gets", "puts", "flush", "seek", "tell",
                          "eof", "ferror", "remove", "rename"}),
        among(Tag::getkey, {"getkey", "pollkey", "getenv", "time", "system", "exit"}),
        among(Tag::command_line, {"command_line", "core", "version"}),
        among(Tag::input, {"input", "result", "words", "picture", "mark"})}) {
    if (name != nullptr) return name;
  }
  return "unknown";
}

std::string PacketReader::text() {
  const auto bytes = take(count());
  return {bytes.begin(), bytes.end()};
}

std::span<const std::uint8_t> PacketReader::take(std::size_t size) {
  if (size > rest_.size()) throw TooShort{};
  const auto taken = rest_.first(size);
  rest_ = rest_.subspan(size);
  return taken;
}

std::uint64_t PacketReader::number(std::size_t size) {
  std::uint64_t value = 0;
  int shift = 0;
  for (const std::uint64_t part : take(size)) {
    value |= part << shift;
    shift += 8;
  }
  return value;
}

Packet& Packet::text(std::string_view value) {
  count(value.size());
  body_.insert(body_.end(), value.begin(), value.end());
  return *this;
}

Packet& Packet::number(std::uint64_t value, int size) {
  for (int part = 0; part < size; ++part) {
    body_.push_back(static_cast<std::uint8_t>(value >> (8 * part)));
  }
  return *this;
}

Bytes Packet::framed() const {
  const std::size_t length = std::max<std::size_t>(6, body_.size() + body_.size() % 2);
  Bytes bytes(2 + length);
  bytes[0] = static_cast<std::uint8_t>(length);
  bytes[1] = static_cast<std::uint8_t>(length >> 8);
  std::ranges::copy(body_, bytes.begin() + 2);
  return bytes;
}

}  // namespace trigsim::host
