#include "sim/host/iserver.hpp"

#include <algorithm>

namespace trigsim::host {
namespace {

// Simulated time starts on 1 January 1990, UTC.
constexpr std::chrono::seconds start_of_run{631'152'000};

Packet time_reply(Time now) {
  const auto time = start_of_run + std::chrono::floor<std::chrono::seconds>(now);
  const auto seconds = static_cast<std::int32_t>(time.count());
  return success().int32(seconds).int32(seconds);  // local time, then UTC
}

// Guests choose their path separator and option character by the host that this names.
Packet version_reply() {
  constexpr std::uint8_t version = 14;  // 1.4, the last without block requests
  constexpr std::uint8_t sun386 = 7;
  constexpr std::uint8_t sunos = 4;
  constexpr std::uint8_t b008 = 2;
  return success().byte(version).byte(sun386).byte(sunos).byte(b008);
}

Packet text_reply(const std::string& text) {
  if (text.size() > longest_body - 3) return Result::failure;
  return success().text(text);
}

}  // namespace

Iserver::Iserver(Options options)
    : options_(std::move(options)),
      keyboard_(options_.input, options_.interrupted),
      streams_(options_, keyboard_) {}

Packet Iserver::serve(std::span<const std::uint8_t> body, Time started) {
  try {
    PacketReader request(body);
    const auto tag = static_cast<Tag>(request.byte());
    if (tag != Tag::pollkey) polling_in_vain_since_.reset();
    return dispatch(tag, request, started);
  } catch (const PacketReader::TooShort&) {
    return Result::failure;
  }
}

Packet Iserver::dispatch(Tag tag, PacketReader& request, Time started) {
  if (tag >= Tag::open && tag <= Tag::rename) return streams_.serve(tag, request);
  if (tag >= Tag::input && tag <= Tag::mark) return exchange_.serve(tag, request, started);
  switch (tag) {
    case Tag::getkey:
    case Tag::pollkey: return key(tag, started);
    case Tag::getenv: return variable(request.text());
    case Tag::time: return time_reply(started);
    case Tag::exit: return exit(request.int32());
    case Tag::command_line: return command_line(request.byte() != 0);
    case Tag::version: return version_reply();
    // No commands are run, and there is no core, since the network was never analysed.
    case Tag::system:
    case Tag::core: return Result::failure;
    default: return Result::not_implemented;
  }
}

Packet Iserver::key(Tag tag, Time started) {
  const auto letter = tag == Tag::getkey ? keyboard_.wait_for_key() : keyboard_.poll_key();
  if (letter) return success().byte(static_cast<std::uint8_t>(*letter));
  if (keyboard_.has_ended()) {
    if (tag == Tag::getkey) ++keys_denied_;
    if (tag == Tag::pollkey && !polling_in_vain_since_) polling_in_vain_since_ = started;
  }
  return Result::failure;
}

Packet Iserver::variable(const std::string& name) const {
  const auto found = options_.environment.find(name);
  if (found == options_.environment.end()) return Result::failure;
  return text_reply(found->second);
}

Packet Iserver::command_line(bool whole) const {
  std::string line = whole ? "iserver -sb " + options_.program : "";
  for (const std::string& argument : options_.arguments) {
    if (!line.empty()) line += ' ';
    const bool needs_quotes = argument.empty() || argument.find(' ') != std::string::npos;
    line += needs_quotes ? '"' + argument + '"' : argument;
  }
  return text_reply(line);
}

Packet Iserver::exit(std::int32_t value) {
  constexpr std::int32_t succeeded = 999'999'999;
  const std::int32_t status = value == succeeded ? 0 : value == -succeeded ? 1 : value;
  // A status has eight bits, and a failure must not wrap round to success.
  exit_status_ = status == std::clamp(status, 0, 255) ? status : 255;
  return success();
}

}  // namespace trigsim::host
