#include "models/transputer/memory.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <new>

#include "models/base/input_error.hpp"

namespace trigsim {
namespace {

static_assert(std::endian::native == std::endian::little, "guest words are kept as host words");

constexpr int checkpoints_before_closing = 16;

Word checked_size(std::size_t bytes, const char* what) {
  if (bytes > largest_memory) {
    throw InputError(what, fmt::format("the limit is {} MiB", largest_memory >> 20));
  }
  return static_cast<Word>(bytes);
}

}  // namespace

Memory::Memory(const TransputerConfig& config)
    : on_chip_bytes_(describe(config.chip).on_chip_bytes),
      size_(std::bit_ceil(std::max(checked_size(config.memory_bytes, "memory"), on_chip_bytes_))),
      rom_size_((checked_size(config.rom.size(), "ROM") + line_bytes - 1) & ~(line_bytes - 1)),
      rom_first_(min_int - rom_size_) {
  const std::size_t data = std::size_t{rom_offset()} + rom_size_;
  const std::size_t total = data + data / 4;
  void* mapping = mmap(nullptr, total, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  bytes_ = static_cast<std::uint8_t*>(mapping);
  mapping_ = {bytes_, Unmap{total}};
  guards_ = bytes_ + data;
  std::ranges::copy(config.rom, guards_ - config.rom.size());
}

void Memory::Unmap::operator()(std::uint8_t* mapping) const { munmap(mapping, size); }

Memory::Region Memory::region_of(Word address) const {
  if (on_chip(address)) return {min_int, on_chip_bytes_, 0};
  if (address - rom_first_ < rom_size_) return {rom_first_, rom_size_, rom_offset()};
  const Word alias = address & ~(size_ - 1);
  const bool hidden = address - alias < on_chip_bytes_;
  const Word first = hidden ? alias : alias + on_chip_bytes_;
  const Word size = hidden ? on_chip_bytes_ : size_ - on_chip_bytes_;
  return {first, rom_size_ > 0 ? std::min(size, rom_first_ - first) : size, offset_of(first)};
}

std::vector<std::uint8_t> Memory::read(Word address, Word count) const {
  std::vector<std::uint8_t> bytes(count);
  for (std::uint8_t& value : bytes) value = byte(address++);
  return bytes;
}

void Memory::write(Word address, std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const auto count = std::min<Word>(bytes.size(), line_bytes - address % line_bytes);
    put_guarded(offset_of(address), bytes.data(), count);
    address += count;
    bytes = bytes.subspan(count);
  }
}

void Memory::copy(Word to, Word from, Word count) {
  while (count > 0) {
    const Word lead = offset_of(to) - offset_of(from);
    const Word part = std::min({count, line_bytes - to % line_bytes, line_bytes - from % line_bytes,
                                lead == 0 ? count : lead});
    put_guarded(offset_of(to), bytes_ + offset_of(from), part);
    to += part;
    from += part;
    count -= part;
  }
}

void Memory::put_guarded(Word offset, const std::uint8_t* bytes, Word count) {
  if (offset >= rom_offset()) return;
  if ((guards_[offset / 4] & writable) == 0) {
    SavedLine& line = saved_.emplace_back();
    line.offset = offset & ~(line_bytes - 1);
    std::memcpy(line.bytes.data(), bytes_ + line.offset, line_bytes);
    set_line_open(line.offset, true);
  }
  check_for_code(offset, bytes, count);
  std::memmove(bytes_ + offset, bytes, count);
}

void Memory::check_for_code(Word offset, const std::uint8_t* bytes, Word count) {
  std::uint8_t guards = 0;
  for (Word word = offset / 4; word <= (offset + count - 1) / 4; ++word) guards |= guards_[word];
  if ((guards & code) == 0) return;
  for (Word index = 0; index < count; ++index) {
    const bool is_code = (guards_[(offset + index) / 4] & code) != 0;
    if (is_code && bytes_[offset + index] != bytes[index]) code_changed_ = true;
  }
}

void Memory::set_line_open(Word offset, bool open) {
  for (std::uint8_t& guard :
       std::span<std::uint8_t, line_bytes / 4>(guards_ + offset / 4, line_bytes / 4)) {
    guard = (guard & code) | (open ? writable : 0);
  }
}

bool Memory::unchanged(const SavedLine& line) const {
  return std::memcmp(line.bytes.data(), bytes_ + line.offset, line_bytes) == 0;
}

// Opening a line takes native code to the stepper, so lines in use are saved anew and stay open.
void Memory::checkpoint() {
  for (std::size_t index = saved_.size(); index-- > 0;) {
    SavedLine& line = saved_[index];
    if (!unchanged(line)) {
      std::memcpy(line.bytes.data(), bytes_ + line.offset, line_bytes);
      line.idle_checkpoints = 0;
    } else if (++line.idle_checkpoints == checkpoints_before_closing) {
      set_line_open(line.offset, false);
      line = saved_.back();
      saved_.pop_back();
    }
  }
}

void Memory::undo() {
  for (const SavedLine& line : saved_) {
    if (!unchanged(line)) put_guarded(line.offset, line.bytes.data(), line_bytes);
  }
}

void Memory::mark_code(Word address, Word count) {
  for (Word index = 0; index < count; ++index) mark_code_word(offset_of(address + index) / 4);
}

void Memory::mark_code_word(Word index) {
  if ((guards_[index] & code) == 0) code_words_.push_back(index);
  guards_[index] |= code;
}

void Memory::forget_code() {
  for (const Word word : code_words_) guards_[word] &= writable;
  code_words_.clear();
  code_changed_ = false;
}

}  // namespace trigsim
