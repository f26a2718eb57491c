#include "models/transputer/native/translator.hpp"

#include "models/transputer/scheduler.hpp"

namespace trigsim::native {
namespace {

// Translating a step costs about as much as taking it this many times.
constexpr int hot = 24;
// Visits between tries at an entry that could not be translated.
constexpr int patience = 500;
// Jumps before the first translation: a node that does little needs no back end.
constexpr int warm_up_jumps = 256;

}  // namespace

Translator::Translator(Core& core, std::shared_ptr<CodePool> pool)
    : core_(core), recorder_(core), pool_(pool ? std::move(pool) : std::make_shared<CodePool>()) {}

bool Translator::advance(Cycle deadline, Cycle enough) {
  if (!at_entry_ || !has_cache()) return step();
  for (Key key(core_); !key.is_for_stepper();) {
    Entry& entry = cache_->directory()[key];
    if (!entry.translated) {
      if (++entry.heat >= hot) {
        translate(entry, deadline);
        return true;
      }
      const bool stepped = step();
      at_entry_ = at_entry_ || entry.declined;
      return stepped;
    }
    key = run(entry, deadline);
    if (core_.cycles >= std::min(deadline, enough)) return true;
  }
  return step();
}

bool Translator::step() {
  if (is_idle(core_)) return true;
  const bool between_high_processes = core_.descheduled && core_.priority == layout::high_priority;
  const bool stepped = core_.step();
  // An interrupted process resumes anywhere, and a trace for each such place would be a waste.
  const bool resumed = between_high_processes && core_.priority == layout::low_priority;
  at_entry_ = core_.jumped() && !resumed;
  return stepped;
}

// A processor leaves its cache when it changes its code, or another member adds code that it lacks.
bool Translator::has_cache() {
  Memory& memory = core_.memory;
  if (cache_) {
    if (!memory.code_changed() && memory.code_words().size() == cache_->size()) return true;
    if (!memory.code_changed() && cache_->suits(core_, true)) return cache_->mark_in(memory), true;
    use(nullptr);
    warm_up_ = 0;
  }
  if (warm_up_ == warm_up_jumps) return false;  // there is no back end
  if (++warm_up_ < warm_up_jumps) return false;
  use(pool_->find(core_, 0));
  if (!cache_) {
    use(CodeCache::make(core_));
    pool_->add(cache_);
  }
  return cache_ != nullptr;
}

void Translator::use(std::shared_ptr<CodeCache> cache) {
  cache_ = std::move(cache);
  core_.memory.forget_code();
  if (cache_) cache_->mark_in(core_.memory);
}

Key Translator::run(const Entry& entry, Cycle deadline) {
  if (entry.key == Key(core_)) cache_->directory().add_shortcut(entry);
  BackEnd::Run run{&core_, core_.memory.bytes(), deadline - core_.cycles, 0};
  const Key key = cache_->back_end().enter(entry.code, run);
  core_.cycles = deadline - run.budget;
  core_.instructions += run.instructions;
  native_instructions_ += run.instructions;
  key.restore(core_);
  return key;
}

void Translator::translate(Entry& entry, Cycle deadline) {
  if (auto larger = pool_->find(core_, cache_->size())) return use(std::move(larger));
  Directory& directory = cache_->directory();
  const Cycle start = core_.cycles;
  const Trace* trace =
      recorder_.record(entry.key, deadline, [&](Key key) { return directory.translated(key); });
  if (core_.memory.code_changed()) return;
  cache_->take_marks_from(core_.memory);
  if (trace != nullptr) {
    entry.code = cache_->back_end().compile(*trace, directory);
    entry.translated = true;
  } else {
    entry.declined = core_.cycles == start;
    entry.heat = entry.declined ? hot - patience : 0;
    at_entry_ = entry.declined;
  }
}

}  // namespace trigsim::native
