#include "models/transputer/native/builder.hpp"

#include <utility>

namespace trigsim::native {
namespace {

bool commutes(Code code) {
  return code == Code::add || code == Code::multiply || code == Code::bit_and ||
         code == Code::bit_or || code == Code::bit_xor || code == Code::equal ||
         code == Code::add_overflows || code == Code::multiply_overflows;
}

}  // namespace

std::size_t Builder::Hash::operator()(const Uop& uop) const {
  return static_cast<Long>(uop.constant) * 0x9E3779B1 + static_cast<Long>(uop.code) +
         (static_cast<Long>(uop.x) << 8) + (static_cast<Long>(uop.y) << 24);
}

void Builder::clear() {
  uops_.clear();
  meanings_.clear();
  shared_.clear();
  share({Code::workspace});
}

Ref Builder::append(const Uop& uop) {
  const auto ref = static_cast<Ref>(uops_.size());
  uops_.push_back(uop);
  meanings_.push_back(ref);
  return ref;
}

Ref Builder::share(const Uop& uop) {
  const auto [place, is_new] = shared_.try_emplace(uop, static_cast<Ref>(uops_.size()));
  return is_new ? append(uop) : resolve(place->second);
}

Ref Builder::constant(Type type, Long value) {
  return share(
      {.code = Code::constant, .type = type, .constant = static_cast<std::int64_t>(value)});
}

void Builder::learn(Ref ref, Long value) {
  if (uops_[ref].code == Code::workspace) return;
  const Ref meaning = constant(uops_[ref].type, value);
  meanings_[ref] = meaning;
}

std::optional<Long> Builder::value_of(Ref ref) const {
  if (ref == none || uops_[resolve(ref)].code != Code::constant) return std::nullopt;
  return uops_[resolve(ref)].constant;
}

Ref Builder::compute(Uop uop, Long result) {
  uop.x = resolve(uop.x);
  uop.y = resolve(uop.y);
  if (value_of(uop.x)) {
    if (uop.y == none || value_of(uop.y)) return constant(uop.type, result);
    if (commutes(uop.code)) std::swap(uop.x, uop.y);
  }
  if (const auto right = value_of(uop.y); right && uop.type == Type::word) {
    if (const auto simpler = simplify(uop, *right)) return *simpler;
  }
  if (uop.code == Code::low_word && uops_[uop.x].code == Code::widen)
    return resolve(uops_[uop.x].x);
  if (uop.code == Code::real_bits && uops_[uop.x].code == Code::real_from_bits)
    return uops_[uop.x].x;
  return share(uop);
}

std::optional<Ref> Builder::simplify(const Uop& uop, Long right) {
  const Uop left = uops_[uop.x];
  const auto number = static_cast<Word>(right);
  // Wptr is a multiple of four, so its lowest bits are those of the offset.
  const bool in_workspace = left.code == Code::workspace;
  const auto low_bits = static_cast<Word>(left.constant & 3);
  switch (uop.code) {
    case Code::add: return offset(uop.x, number);
    case Code::subtract: return offset(uop.x, -number);
    case Code::bit_and:
      if (in_workspace && number == ~Word{3}) return offset(uop.x, -low_bits);
      if (in_workspace && number <= 3) return constant(Type::word, low_bits & number);
      return std::nullopt;
    case Code::bit_or:
      if (in_workspace && number <= 3) return offset(uop.x, number & ~low_bits);
      [[fallthrough]];
    case Code::bit_xor:
    case Code::shift_left:
    case Code::shift_right: return number == 0 ? std::optional(uop.x) : std::nullopt;
    case Code::equal:
      if (number == 0 && is_condition(left.code)) {
        Uop same_test = left;
        same_test.negated = left.negated == uop.negated;
        return share(same_test);
      }
      return std::nullopt;
    default: return std::nullopt;
  }
}

Ref Builder::offset(Ref base, Word amount) {
  const Uop uop = uops_[base];
  if (uop.code == Code::workspace) {
    return share({.code = Code::workspace, .constant = as_signed(uop.constant + amount)});
  }
  if (uop.code == Code::add && value_of(uop.y)) {
    base = uop.x;
    amount += *value_of(uop.y);
  }
  if (amount == 0) return resolve(base);
  return share({.code = Code::add, .x = base, .y = constant(Type::word, amount)});
}

}  // namespace trigsim::native
