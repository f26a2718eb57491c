#include "models/transputer/native/code_cache.hpp"

#include <algorithm>

namespace trigsim::native {

std::shared_ptr<CodeCache> CodeCache::make(const Core& core) {
  auto back_end = BackEnd::for_this_host(core.memory.guard_offset());
  return back_end ? std::make_shared<CodeCache>(core, std::move(back_end)) : nullptr;
}

CodeCache::CodeCache(const Core& core, std::unique_ptr<BackEnd> back_end)
    : chip_(core.chip()),
      memory_cycles_(core.memory_cycles()),
      memory_size_(core.memory.size()),
      guard_offset_(core.memory.guard_offset()),
      back_end_(std::move(back_end)),
      directory_(back_end_->untranslated()) {}

bool CodeCache::suits(const Core& core, bool member) const {
  const Memory& memory = core.memory;
  if (chip_ != core.chip() || memory_cycles_ != core.memory_cycles() ||
      memory_size_ != memory.size() || guard_offset_ != memory.guard_offset()) {
    return false;
  }
  // From the newest, since different programs often begin with the same loader.
  const std::size_t known = member ? memory.code_words().size() : 0;
  return std::all_of(sources_.rbegin(), sources_.rend() - known, [&](const Source& source) {
    return memory.word_at_index(source.index) == source.value;
  });
}

void CodeCache::mark_in(Memory& memory) const {
  for (std::size_t next = memory.code_words().size(); next < size(); ++next) {
    memory.mark_code_word(sources_[next].index);
  }
}

void CodeCache::take_marks_from(const Memory& memory) {
  for (const Word index : memory.code_words().subspan(size())) {
    sources_.push_back({index, memory.word_at_index(index)});
  }
}

std::shared_ptr<CodeCache> CodePool::find(const Core& core, std::size_t size) {
  std::erase_if(caches_, [](const auto& cache) { return cache.expired(); });
  std::shared_ptr<CodeCache> best;
  for (const auto& known : caches_) {
    auto cache = known.lock();
    if (cache->size() <= size || !cache->suits(core, false)) continue;
    size = cache->size();
    best = std::move(cache);
  }
  return best;
}

}  // namespace trigsim::native
