#include <algorithm>

#include "firmware/toolchain/check/checker.hpp"

namespace trigsim::toolchain {

const Process& Checker::communication(const Syntax& syntax) {
  const Expr& channel = expression(syntax[0]);
  if (channel.type->is(Type::Kind::timer)) return timer_input(syntax, channel);
  if (channel.type->is(Type::Kind::port)) return port_access(syntax, channel);
  if (!channel.type->is(Type::Kind::channel))
    fail(channel.where, "this is {}, not a channel", channel.type->name());
  if (syntax.kind == Syntax::Kind::delayed_input)
    fail(channel.where, "AFTER needs a TIMER, not a channel");

  const Protocol& protocol = *channel.type->protocol;
  const bool is_variant = protocol.kind == Protocol::Kind::variant;
  const bool is_input = syntax.kind != Syntax::Kind::output;
  if (is_input && is_variant != (syntax.kind == Syntax::Kind::case_input)) {
    fail(syntax.where(), "{} {} '? CASE'", channel.type->name(),
         is_variant ? "needs" : "has no tags for");
  }
  Process& built = make(is_input ? Process::Kind::input : Process::Kind::output, channel.where);
  built.subject = &channel;
  if (!is_variant) {
    const bool is_any = protocol.kind == Protocol::Kind::any;
    built.transfers = transfers(syntax.parts_from(1), is_any ? nullptr : &protocol.items, is_input,
                                syntax.where());
  } else if (is_input) {
    built.kind = Process::Kind::case_input;
    const ScopedValue selecting(selector_, channel.type);
    for (const Syntax* part : syntax.parts_from(1)) built.parts.push_back(&process(*part));
    require_distinct_options(built);
  } else {
    const Expr& chosen = tag(protocol, *syntax[1].token);
    if (syntax[1].kind != Syntax::Kind::name) fail(chosen.where, "expected a tag alone");
    built.transfers =
        transfers(syntax.parts_from(2), &protocol.cases[chosen.bits].items, false, chosen.where);
    built.transfers.insert(built.transfers.begin(), {&chosen});
  }
  return built;
}

const Process& Checker::timer_input(const Syntax& syntax, const Expr& timer) {
  const bool waits = syntax.kind == Syntax::Kind::delayed_input;
  if (!waits && (syntax.kind != Syntax::Kind::input || syntax.parts.size() != 2)) {
    fail(syntax.where(), "a TIMER allows only '? variable' and '? AFTER time'");
  }
  Process& built = make(waits ? Process::Kind::delay : Process::Kind::read_timer, timer.where);
  built.subject = &timer;
  const Expr& time = typed(syntax[1], int_type);
  if (!waits) require_variable(time);
  (waits ? built.values : built.targets) = {&time};
  return built;
}

// A port is a variable that is read with ? and written with !.
const Process& Checker::port_access(const Syntax& syntax, const Expr& port) {
  const bool is_input = syntax.kind == Syntax::Kind::input;
  if ((!is_input && syntax.kind != Syntax::Kind::output) || syntax.parts.size() != 2) {
    fail(syntax.where(), "a PORT allows only '? variable' and '! value'");
  }
  const Expr& contents = make(Expr::Kind::port_contents, port.type->element, port.where, {&port});
  const Expr& other = typed(syntax[1], *contents.type);
  if (is_input) require_variable(other);
  Process& built = make(Process::Kind::assignment, port.where);
  built.targets = {is_input ? &other : &contents};
  built.values = {is_input ? &contents : &other};
  return built;
}

const Process& Checker::variant(const Syntax& syntax) {
  const Protocol& protocol = *selector_->protocol;
  const Expr& chosen = tag(protocol, *syntax.token);
  Process& built = make(Process::Kind::option, syntax.where());
  built.values = {&chosen};
  built.transfers =
      transfers(syntax[0].parts, &protocol.cases[chosen.bits].items, true, chosen.where);
  built.parts = {syntax.parts[1] == nullptr ? &make(Process::Kind::skip, syntax.where())
                                            : &process(syntax[1])};
  return built;
}

// Looked up in the protocol, so that several protocols may have a tag of one name.
const Expr& Checker::tag(const Protocol& protocol, const Token& name) {
  const auto found = std::ranges::find(protocol.cases, name.text, &Protocol::Case::tag);
  if (found == protocol.cases.end())
    fail(name.where, "{} is not a tag of {}", name.text, protocol.name);
  return scalar(byte_type, found - protocol.cases.begin(), name.where);
}

// With no protocol, any data will do.
std::vector<Transfer> Checker::transfers(Items items, const std::vector<ProtocolItem>* protocol,
                                         bool is_input, Location where) {
  if (protocol != nullptr && protocol->size() != items.size()) {
    fail(where, "the protocol has {} items here, but {} are given", protocol->size(), items.size());
  }
  const auto item_of = [&](const Syntax& syntax, const Type* wanted) {
    const Expr& expr = wanted == nullptr ? expression(syntax) : typed(syntax, *wanted);
    if (!expr.type->is_data())
      fail(expr.where, "{} cannot be sent over a channel", expr.type->name());
    if (is_input) require_reference(expr);
    return &expr;
  };
  std::vector<Transfer> all;
  for (const Syntax* item : items) {
    const ProtocolItem wanted = protocol == nullptr ? ProtocolItem{} : (*protocol)[all.size()];
    const bool is_counted = item->kind == Syntax::Kind::counted;
    if (protocol != nullptr && is_counted != (wanted.count != nullptr)) {
      fail(item->where(), "the protocol has {} 'count :: array' here", is_counted ? "no" : "a");
    }
    if (!is_counted) {
      all.push_back({.data = item_of(*item, wanted.type), .wanted = wanted.type});
      continue;
    }
    const Expr* count = item_of((*item)[0], wanted.count);
    all.push_back({item_of((*item)[1], wanted.type), count, wanted.type});
    if (!count->type->is_integer() || !all.back().data->type->is_array()) {
      fail(item->where(), "expected an integer before '::' and an array after it");
    }
  }
  return all;
}

}  // namespace trigsim::toolchain
