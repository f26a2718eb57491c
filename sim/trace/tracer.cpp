#include "sim/trace/tracer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace trigsim {

Tracer::Tracer(SignalFilter filter, TimeWindow window)
    : filter_(std::move(filter)), window_(window) {}

std::optional<SignalId> Tracer::declare(const Signal& signal) {
  Signal named = signal;
  // Users name nodes, and a blank or a bracket would end the name in a viewer.
  std::ranges::replace_if(
      named.path, [](unsigned char c) { return std::isalnum(c) == 0 && c != '.' && c != '-'; },
      '_');
  const auto glob = filter_.choose(named.path);
  if (!glob) return std::nullopt;
  if (writer_) throw std::logic_error(signal.path + " was declared after the trace began");

  const bool as_text = is_kept_as_text(signal);
  slots_.push_back({.mask = as_text ? 0 : ~std::uint64_t{0} >> (64 - signal.width)});
  entry_values_.push_back({.text = std::string(signal.width > 64 ? signal.width : 0, '0')});
  signals_.push_back({std::move(named), *glob});
  return signals_.size() - 1;
}

void Tracer::record(SignalId signal, Time time, std::uint64_t bits) {
  if (time >= window_.to) return;
  const auto mask = slots_[signal].mask;
  if (mask == 0) [[unlikely]] {
    const std::array words{static_cast<std::uint32_t>(bits),
                           static_cast<std::uint32_t>(bits >> 32)};
    record(signal, time, words);
  } else if (time <= window_.from) {
    entry_values_[signal].bits = bits & mask;
  } else {
    queue_.push(signal, time, bits & mask);
  }
}

void Tracer::record(SignalId signal, Time time, std::span<const std::uint32_t> words) {
  if (time >= window_.to) return;
  if (slots_[signal].mask != 0) {
    record(signal, time, words[0] | (words.size() > 1 ? std::uint64_t{words[1]} << 32 : 0));
    return;
  }
  std::string digits(signals_[signal].signal.width, '0');
  for (std::size_t bit = 0; bit < std::min(digits.size(), 32 * words.size()); ++bit) {
    digits[digits.size() - 1 - bit] += words[bit / 32] >> bit % 32 & 1;
  }
  record(signal, time, digits);
}

void Tracer::record(SignalId signal, Time time, std::string_view text) {
  if (time >= window_.to) return;
  if (time <= window_.from) {
    entry_values_[signal].text = text;
  } else {
    queue_.push(signal, time, text);
  }
}

void Tracer::before_flush(std::function<void(Time)> catch_up) {
  catch_ups_.push_back(std::move(catch_up));
}

void Tracer::start(std::unique_ptr<WaveWriter> writer, std::int64_t max_bytes) {
  writer_ = std::move(writer);
  max_bytes_ = max_bytes;
  const auto positions = declare_hierarchy(*writer_, signals_);
  for (std::size_t signal = 0; signal < slots_.size(); ++signal) {
    slots_[signal].position = positions[signal];
  }
}

void Tracer::flush(Time now) {
  if (flushed_ >= window_.to) return;
  for (const auto& catch_up : catch_ups_) catch_up(now);
  if (now <= window_.from) return;
  if (!begun_) begin();
  queue_.pop_before(now, [this](auto records, auto texts) { write(records, texts); });
  flushed_ = now;
}

TimeWindow Tracer::finish(Time end) {
  flush(end);
  if (!begun_) begin();
  const TimeWindow covered{window_.from, std::clamp(end, window_.from, window_.to)};
  writer_->close(covered.to);
  window_.to = Time::min();  // models may still report as they are destroyed
  return covered;
}

void Tracer::begin() {
  begun_ = true;
  values_.resize(slots_.size());
  for (std::size_t signal = 0; signal < slots_.size(); ++signal) {
    values_[slots_[signal].position] = entry_values_[signal];
  }
  changed_.resize(slots_.size());
  std::iota(changed_.begin(), changed_.end(), 0);
  writer_->write(window_.from, changed_, values_);
}

void Tracer::write(std::span<const Record> records, std::string_view texts) {
  if (!records.empty() && records.front().time < flushed_) {
    throw std::logic_error(signals_[records.front().signal].signal.path + " was reported late");
  }
  for (std::size_t next = 0; next < records.size() && records[next].time < window_.to;) {
    const Time time = records[next].time;
    auto end = next;
    for (; end < records.size() && records[end].time == time; ++end) {
      slots_[records[end].signal].last_record = end;
    }
    changed_.clear();
    for (; next < end; ++next) {
      const Slot& slot = slots_[records[next].signal];
      if (slot.last_record == next && apply(records[next], slot, texts)) {
        changed_.push_back(slot.position);
      }
    }
    if (!changed_.empty()) write_changed(time);
  }
}

void Tracer::write_changed(Time time) {
  if (!std::ranges::is_sorted(changed_)) sort_changed();
  writer_->write(time, changed_, values_);
  if (writer_->bytes_written() >= max_bytes_) {
    reached_limit_ = true;
    window_.to = time + Time{1};
  }
}

bool Tracer::apply(const Record& record, const Slot& slot, std::string_view texts) {
  SignalValue& value = values_[slot.position];
  if (slot.mask != 0) return std::exchange(value.bits, record.bits) != record.bits;
  const auto text = texts.substr(record.bits, record.text_size);
  if (value.text == text) return false;
  value.text = text;
  return true;
}

// When many signals change at once, marking them off beats comparing them.
void Tracer::sort_changed() {
  if (changed_.size() < std::max<std::size_t>(16, slots_.size() / 64)) {
    std::ranges::sort(changed_);
    return;
  }
  marks_.assign(slots_.size() / 64 + 1, 0);
  for (const SignalId position : changed_) marks_[position / 64] |= 1ULL << position % 64;
  auto out = changed_.begin();
  for (std::size_t word = 0; word < marks_.size(); ++word) {
    for (auto rest = marks_[word]; rest != 0; rest &= rest - 1) {
      *out++ = 64 * word + std::countr_zero(rest);
    }
  }
}

}  // namespace trigsim
