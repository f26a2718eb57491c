#pragma once

#include <memory>
#include <vector>

#include "models/transputer/core.hpp"
#include "models/transputer/native/back_end.hpp"

namespace trigsim::native {

// Translated code, with the guest words that it was made from. It serves any processor of the
// same build whose memory holds those words, so a farm translates its worker once.
class CodeCache {
 public:
  // Null on a host without a back end.
  static std::shared_ptr<CodeCache> make(const Core& core);
  CodeCache(const Core& core, std::unique_ptr<BackEnd> back_end);

  // In guest words.
  std::size_t size() const { return sources_.size(); }
  // Looks only at the words that the core has not marked as code, if `member`.
  bool suits(const Core& core, bool member) const;
  // A member marks exactly the cache's words as code. These bring either side up to date.
  void mark_in(Memory& memory) const;
  void take_marks_from(const Memory& memory);

  BackEnd& back_end() { return *back_end_; }
  Directory& directory() { return directory_; }

 private:
  struct Source {
    Word index;
    Word value;
  };

  Chip chip_;
  int memory_cycles_;
  Word memory_size_;
  std::int32_t guard_offset_;
  std::vector<Source> sources_;
  std::unique_ptr<BackEnd> back_end_;
  Directory directory_;
};

// The caches of the processors that share their translations.
class CodePool {
 public:
  // The largest that suits the core, among those of more than `size` words; or null.
  std::shared_ptr<CodeCache> find(const Core& core, std::size_t size);
  void add(const std::shared_ptr<CodeCache>& cache) { caches_.push_back(cache); }

 private:
  std::vector<std::weak_ptr<CodeCache>> caches_;
};

}  // namespace trigsim::native
