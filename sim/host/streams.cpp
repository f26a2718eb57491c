#include "sim/host/streams.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <limits>

namespace trigsim::host {

namespace fs = std::filesystem;

namespace {

constexpr std::int32_t keyboard_id = 0;
constexpr std::int32_t first_file_id = 3;
constexpr std::size_t most_streams = 256;
constexpr std::size_t most_refusals_shown = 20;

std::size_t bytes_wanted(PacketReader& request) {
  return std::min<std::size_t>(request.count(), longest_body - 3);
}

Packet line_reply(std::string line) {
  if (line.empty()) return Result::failure;
  if (line.ends_with('\n')) line.pop_back();
  if (line.ends_with('\r')) line.pop_back();
  return success().text(line);
}

std::string read_line(std::FILE* file, std::size_t limit) {
  std::string line;
  while (line.size() < limit && !line.ends_with('\n')) {
    const int letter = std::getc(file);
    if (letter == EOF) break;
    line += static_cast<char>(letter);
  }
  return line;
}

// In a text file, CRLF reads as LF.
std::string read_bytes(std::FILE* file, std::size_t limit, bool is_text) {
  std::string bytes;
  while (bytes.size() < limit) {
    int letter = std::getc(file);
    if (letter == EOF) break;
    if (is_text && letter == '\r') {
      const int following = std::getc(file);
      if (following == '\n') {
        letter = following;
      } else {
        std::ungetc(following, file);
      }
    }
    bytes += static_cast<char>(letter);
  }
  return bytes;
}

Packet seek(std::FILE* file, PacketReader& request) {
  constexpr std::array origins{SEEK_SET, SEEK_CUR, SEEK_END};
  const std::int32_t offset = request.int32();
  const std::size_t origin = static_cast<std::size_t>(request.int32()) - 1;
  return success_if(origin < origins.size() && std::fseek(file, offset, origins[origin]) == 0);
}

Packet tell(std::FILE* file) {
  const long position = std::ftell(file);
  if (position < 0 || position > std::numeric_limits<std::int32_t>::max()) return Result::failure;
  return success().int32(static_cast<std::int32_t>(position));
}

// Devices, pipes and folders are not a guest's to open, remove or rename.
bool is_file_or_absent(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  return fs::is_regular_file(status) || !fs::exists(status);
}

}  // namespace

Streams::Streams(const Options& options, Keyboard& keyboard)
    : sandbox_(options.working_folder, options.allowed_folders),
      keyboard_(keyboard),
      errors_(options.errors) {
  const auto leave_open = [](std::FILE*) {};
  streams_[1].file = {options.output, leave_open};
  streams_[2].file = {options.errors, leave_open};
}

Packet Streams::serve(Tag tag, PacketReader& request) {
  if (tag == Tag::open) return open(request);
  if (tag == Tag::remove) return remove(request);
  if (tag == Tag::rename) return rename(request);
  const std::int32_t id = request.int32();
  if (id == keyboard_id) return serve_keyboard(tag, request);
  if (!streams_.contains(id)) return Result::failure;
  return serve_stream(tag, id, request);
}

Packet Streams::open(PacketReader& request) {
  constexpr std::array modes{"re", "we", "ae", "r+e", "w+e", "a+e"};
  constexpr int binary = 1;
  constexpr int text = 2;
  const std::string name = request.text();
  const int type = request.byte();
  const std::size_t mode = request.byte() - std::size_t{1};
  if ((type != binary && type != text) || mode >= modes.size()) return Result::failure;

  const auto path = admit(name);
  if (!path || streams_.size() >= most_streams) return Result::failure;
  std::FILE* file = std::fopen(path->c_str(), modes[mode]);
  if (file == nullptr) return Result::failure;
  std::int32_t id = first_file_id;
  while (streams_.contains(id)) ++id;
  streams_[id] = {{file, [](std::FILE* opened) { std::fclose(opened); }}, type == text};
  return success().int32(id);
}

Packet Streams::remove(PacketReader& request) {
  const auto path = admit(request.text());
  return success_if(path && std::remove(path->c_str()) == 0);
}

Packet Streams::rename(PacketReader& request) {
  const auto from = admit(request.text());
  const auto to = admit(request.text());
  return success_if(from && to && std::rename(from->c_str(), to->c_str()) == 0);
}

Packet Streams::serve_keyboard(Tag tag, PacketReader& request) {
  switch (tag) {
    case Tag::read: {
      const std::size_t limit = bytes_wanted(request);
      std::string bytes = keyboard_.read_line(limit);
      // Guests take a short read from anything but a terminal for the end of the file.
      while (!keyboard_.is_terminal() && bytes.size() < limit && bytes.ends_with('\n')) {
        const std::string line = keyboard_.read_line(limit - bytes.size());
        if (line.empty()) break;
        bytes += line;
      }
      return success().text(bytes);
    }
    case Tag::gets: return line_reply(keyboard_.read_line(bytes_wanted(request)));
    case Tag::eof: return success_if(keyboard_.has_ended());
    default: return success_if(tag == Tag::close || tag == Tag::flush);
  }
}

Packet Streams::serve_stream(Tag tag, std::int32_t id, PacketReader& request) {
  Stream& stream = streams_.at(id);
  std::FILE* file = stream.file.get();
  const bool is_standard = id < first_file_id;
  const bool writes = tag == Tag::write || tag == Tag::puts;
  const bool reads = tag == Tag::read || tag == Tag::gets;
  // Standard output may be a file outside the sandbox, which a guest may only add to.
  if (is_standard && (reads || tag == Tag::seek)) return Result::failure;
  if ((reads || writes) && !is_standard && stream.was_written != writes) {
    std::fseek(file, 0, SEEK_CUR);  // C asks for this between reading and writing
    stream.was_written = writes;
  }

  if (writes) {
    const std::string bytes = request.text() + (tag == Tag::puts ? "\n" : "");
    const std::size_t written = std::fwrite(bytes.data(), 1, bytes.size(), file);
    if (is_standard) std::fflush(file);
    return tag == Tag::puts ? success_if(written == bytes.size()) : success().count(written);
  }
  switch (tag) {
    case Tag::read: return success().text(read_bytes(file, bytes_wanted(request), stream.is_text));
    case Tag::gets: return line_reply(read_line(file, bytes_wanted(request)));
    case Tag::flush: return success_if(std::fflush(file) == 0);
    case Tag::seek: return seek(file, request);
    case Tag::tell: return tell(file);
    case Tag::eof: return success_if(std::feof(file) != 0);
    case Tag::ferror:
      if (std::ferror(file) == 0) return Result::failure;
      return success().int32(EIO).text(std::strerror(EIO));
    case Tag::close: {
      const bool is_saved = std::fflush(file) == 0;
      if (!is_standard) streams_.erase(id);
      return success_if(is_saved);
    }
    default: return Result::not_implemented;
  }
}

std::optional<fs::path> Streams::admit(const std::string& name) {
  if (name.empty()) return std::nullopt;
  auto path = sandbox_.admit(name);
  if (path) return is_file_or_absent(*path) ? path : std::nullopt;
  if (refused_names_.size() < most_refusals_shown && refused_names_.insert(name).second) {
    const std::string notice =
        fmt::format("trigsim: refused {:?}: it is outside the program's folders\n", name);
    std::fputs(notice.c_str(), errors_);
  }
  return std::nullopt;
}

}  // namespace trigsim::host
