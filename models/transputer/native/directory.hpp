#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>

#include "models/transputer/native/trace.hpp"

namespace trigsim::native {

// A place where a trace starts, or may come to. Traces jump through `code`, so finished code is
// never patched.
struct Entry {
  const void* code = nullptr;
  Key key;
  int heat = 0;
  bool translated = false;
  bool declined = false;  // the last try at translating it failed
};

class Directory {
 public:
  // For jumps whose target is known only at run time.
  struct Shortcut {
    Key key;
    const void* code = nullptr;
  };
  static constexpr Word shortcut_count = 4096;

  // An entry's code, until it has its own: it returns the entry's key to the translator.
  explicit Directory(const void* untranslated) : untranslated_(untranslated) {}

  Entry& operator[](Key key) {
    Entry*& entry = by_key_[key.bits()];
    if (entry == nullptr) entry = &entries_.emplace_back(Entry{untranslated_, key});
    return *entry;
  }

  bool translated(Key key) const {
    const auto found = by_key_.find(key.bits());
    return found != by_key_.end() && found->second->translated;
  }

  // A key's shortcut is at (Iptr + salt) modulo their count.
  static Word salt(Key key) { return static_cast<Word>(key.bits() >> 32) * 0x9E3779B1 >> 20; }
  const Shortcut* shortcuts() const { return shortcuts_.data(); }
  void add_shortcut(const Entry& entry) {
    shortcuts_[(entry.key.iptr() + salt(entry.key)) % shortcut_count] = {entry.key, entry.code};
  }

 private:
  const void* untranslated_;
  std::deque<Entry> entries_;
  boost::unordered_flat_map<std::uint64_t, Entry*> by_key_;
  std::array<Shortcut, shortcut_count> shortcuts_{};
};

}  // namespace trigsim::native
