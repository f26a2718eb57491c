#include "models/transputer/native/translator.hpp"

namespace trigsim::native {
namespace {

// Translating a step costs about as much as taking it this many times.
constexpr int hot = 24;
// Visits between tries at an entry that could not be translated.
constexpr int patience = 500;
// Jumps before the first translation: a node that does little needs no back end.
constexpr int warm_up_jumps = 256;

}  // namespace

bool Translator::advance(Cycle deadline) {
  if (core_.memory.code_changed()) start_afresh();
  if (!at_entry_) return step();
  if (!directory_) {
    if (warm_up_ < warm_up_jumps && ++warm_up_ == warm_up_jumps) {
      back_end_ = BackEnd::for_this_host(core_.memory.guard_offset());
      if (back_end_) directory_ = std::make_unique<Directory>(back_end_->untranslated());
    }
    return step();
  }
  for (Key key(core_); !key.is_for_stepper();) {
    Entry& entry = (*directory_)[key];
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
    if (core_.cycles >= deadline) return true;
  }
  return step();
}

bool Translator::step() {
  const bool stepped = core_.step();
  at_entry_ = core_.jumped();
  return stepped;
}

void Translator::start_afresh() {
  core_.memory.forget_code();
  directory_.reset();
  back_end_.reset();
  warm_up_ = 0;
}

Key Translator::run(const Entry& entry, Cycle deadline) {
  if (entry.key == Key(core_)) directory_->add_shortcut(entry);
  BackEnd::Run run{&core_, core_.memory.bytes(), deadline - core_.cycles, 0};
  const Key key = back_end_->enter(entry.code, run);
  core_.cycles = deadline - run.budget;
  core_.instructions += run.instructions;
  native_instructions_ += run.instructions;
  key.restore(core_);
  return key;
}

void Translator::translate(Entry& entry, Cycle deadline) {
  const Cycle start = core_.cycles;
  const Trace* trace =
      recorder_.record(entry.key, deadline, [&](Key key) { return directory_->translated(key); });
  if (trace != nullptr) {
    entry.code = back_end_->compile(*trace, *directory_);
    entry.translated = true;
  } else {
    entry.declined = core_.cycles == start;
    entry.heat = entry.declined ? hot - patience : 0;
    at_entry_ = entry.declined;
  }
}

}  // namespace trigsim::native
