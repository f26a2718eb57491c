#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace trigsim::host {

using Bytes = std::vector<std::uint8_t>;

// The first byte of a request. Those from 200 on are ours: see firmware/lib/trigsim.lib.
enum class Tag : std::uint8_t {
  open = 10,
  close,
  read,
  write,
  gets,
  puts,
  flush,
  seek,
  tell,
  eof,
  ferror,
  remove,
  rename,
  getkey = 30,
  pollkey,
  getenv,
  time,
  system,
  exit,
  command_line = 40,
  core,
  version,
  input = 200,
  result,
  words,
  picture,
  mark,
};

// Such as "getkey", or "unknown".
std::string_view name_of(Tag tag);

// The first byte of a reply.
enum class Result : std::uint8_t { success = 0, not_implemented = 1, failure = 129 };

// The longest body that the host sends or expects; INMOS's server buffers 1024 bytes in all.
inline constexpr std::size_t longest_body = 1022;

// Takes the fields of a packet's body in turn. Numbers are little-endian.
class PacketReader {
 public:
  struct TooShort {};

  explicit PacketReader(std::span<const std::uint8_t> body) : rest_(body) {}

  std::uint8_t byte() { return take(1)[0]; }
  std::uint16_t count() { return static_cast<std::uint16_t>(number(2)); }
  std::int32_t int32() { return static_cast<std::int32_t>(number(4)); }
  std::int64_t int64() { return static_cast<std::int64_t>(number(8)); }
  // Bytes behind their 16-bit count.
  std::string text();

 private:
  std::span<const std::uint8_t> take(std::size_t size);
  std::uint64_t number(std::size_t size);

  std::span<const std::uint8_t> rest_;
};

// Builds a packet, field by field.
class Packet {
 public:
  // Implicit, since many replies are a result alone.
  Packet(Result result) { byte(static_cast<std::uint8_t>(result)); }
  explicit Packet(Tag tag) { byte(static_cast<std::uint8_t>(tag)); }

  Packet& byte(std::uint8_t value) { return number(value, 1); }
  Packet& count(std::size_t value) { return number(value, 2); }
  Packet& int32(std::int32_t value) { return number(static_cast<std::uint32_t>(value), 4); }
  Packet& text(std::string_view value);

  std::span<const std::uint8_t> body() const { return body_; }
  // As it crosses the link: the length, then the body padded to an even 6 bytes or more.
  Bytes framed() const;

 private:
  Packet& number(std::uint64_t value, int size);

  Bytes body_;
};

inline Packet success() { return Result::success; }
inline Packet success_if(bool condition) { return condition ? Result::success : Result::failure; }

}  // namespace trigsim::host
