#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "models/transputer/config.hpp"

namespace trigsim {

// A transputer's RAM and ROM. Pages that are never touched cost nothing.
//
// Each word has a guard byte, which lets a store through at once only if the word is not
// translated code and its line has been saved for `undo`.
class Memory {
 public:
  // Consecutive addresses of one speed that lie consecutively in `bytes()`.
  struct Region {
    Word first;
    Word size;
    Word offset;
  };

  static constexpr std::uint8_t writable = 1;

  explicit Memory(const TransputerConfig& config);

  Word size() const { return size_; }
  bool on_chip(Word address) const { return address - min_int < on_chip_bytes_; }
  Region region_of(Word address) const;

  std::uint8_t byte(Word address) const { return bytes_[offset_of(address)]; }
  // The two lowest bits of the address are ignored.
  Word word(Word address) const { return word_at_index(offset_of(address) / 4); }
  std::vector<std::uint8_t> read(Word address, Word count) const;

  void set_byte(Word address, std::uint8_t value) { put(address, value); }
  void set_word(Word address, Word value) { put(address & ~Word{3}, value); }
  void write(Word address, std::span<const std::uint8_t> bytes);
  // Upwards a byte at a time, so that an overlapping copy repeats a pattern.
  void copy(Word to, Word from, Word count);

  // `undo` takes back every store since `checkpoint`.
  void checkpoint();
  void undo();

  // An index counts the words of `bytes()`.
  void mark_code(Word address, Word count);
  void mark_code_word(Word index);
  std::span<const Word> code_words() const { return code_words_; }
  Word word_at_index(Word index) const {
    Word value = 0;
    std::memcpy(&value, bytes_ + std::size_t{4} * index, sizeof value);
    return value;
  }
  bool code_changed() const { return code_changed_; }
  void forget_code();

  // For native code. The guard of the word at offset 4n lies at `guard_offset() + n`.
  std::uint8_t* bytes() { return bytes_; }
  std::int32_t guard_offset() const { return static_cast<std::int32_t>(guards_ - bytes_); }

 private:
  static constexpr Word line_bytes = 256;
  static constexpr std::uint8_t code = 2;

  struct SavedLine {
    Word offset;
    int idle_checkpoints;
    std::array<std::uint8_t, line_bytes> bytes;
  };

  struct Unmap {
    std::size_t size;
    void operator()(std::uint8_t* mapping) const;
  };

  Word rom_offset() const { return size_ + on_chip_bytes_; }

  // After the RAM come the external words that the on-chip RAM hides, which only an address that
  // wraps round can reach. Then comes the ROM, whose guards never open.
  Word offset_of(Word address) const {
    const Word in_rom = address - rom_first_;
    if (in_rom < rom_size_) return rom_offset() + in_rom;
    const Word offset = address & (size_ - 1);
    return offset < on_chip_bytes_ && !on_chip(address) ? size_ + offset : offset;
  }

  template <class Value>
  void put(Word address, Value value) {
    const Word offset = offset_of(address);
    if (guards_[offset / 4] == writable) {
      std::memcpy(bytes_ + offset, &value, sizeof value);
    } else {
      put_guarded(offset, reinterpret_cast<const std::uint8_t*>(&value), sizeof value);
    }
  }

  // Within one line.
  void put_guarded(Word offset, const std::uint8_t* bytes, Word count);
  void check_for_code(Word offset, const std::uint8_t* bytes, Word count);
  bool unchanged(const SavedLine& line) const;
  void set_line_open(Word offset, bool open);

  Word on_chip_bytes_;
  Word size_;
  Word rom_size_;
  Word rom_first_;
  std::unique_ptr<std::uint8_t, Unmap> mapping_;
  std::uint8_t* guards_;
  std::uint8_t* bytes_;
  std::vector<SavedLine> saved_;
  std::vector<Word> code_words_;
  bool code_changed_ = false;
};

}  // namespace trigsim
