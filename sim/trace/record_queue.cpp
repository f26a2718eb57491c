#include "sim/trace/record_queue.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace trigsim {
namespace {

constexpr std::size_t max_spare_spans = 32;
constexpr std::size_t least_for_radix_sort = 128;

}  // namespace

void RecordQueue::push(SignalId signal, Time time, std::string_view text) {
  Span& span = span_at(time);
  span.add({time, span.texts.size(), signal, static_cast<std::uint32_t>(text.size())});
  span.texts += text;
}

void RecordQueue::pop_before(Time end, const Reader& read) {
  latest_ = nullptr;
  while (!spans_.empty() && Time{spans_.begin()->first << span_bits} < end) {
    auto& [records, texts, in_order] = spans_.begin()->second;
    if (!std::exchange(in_order, true)) sort(records);
    const auto rest = std::ranges::lower_bound(records, end, {}, &Record::time);
    read({records.begin(), rest}, texts);
    records.erase(records.begin(), rest);
    if (!records.empty()) return;
    texts.clear();
    auto emptied = spans_.extract(spans_.begin());
    if (spare_.size() < max_spare_spans) spare_.push_back(std::move(emptied));
  }
}

RecordQueue::Span& RecordQueue::find_span(std::int64_t number) {
  auto found = spans_.lower_bound(number);
  if (found == spans_.end() || found->first != number) {
    if (spare_.empty()) {
      found = spans_.try_emplace(found, number);
    } else {
      spare_.back().key() = number;
      found = spans_.insert(found, std::move(spare_.back()));
      spare_.pop_back();
    }
  }
  latest_ = &*found;
  return found->second;
}

void RecordQueue::sort(std::vector<Record>& records) {
  if (records.size() < least_for_radix_sort) {
    for (auto next = records.begin(); next != records.end(); ++next) {
      const auto place =
          std::ranges::upper_bound(records.begin(), next, next->time, {}, &Record::time);
      std::rotate(place, next, next + 1);
    }
    return;
  }
  scratch_.resize(records.size());
  for (const int shift : {0, digit_bits}) {
    std::array<std::uint32_t, 1 << digit_bits> starts{};
    const auto start_of = [&](const Record& record) -> std::uint32_t& {
      return starts[(record.time.count() >> shift) % starts.size()];
    };
    for (const auto& record : records) ++start_of(record);
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const auto& record : records) scratch_[start_of(record)++] = record;
    records.swap(scratch_);
  }
}

}  // namespace trigsim
