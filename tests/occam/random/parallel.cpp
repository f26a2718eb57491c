#include "tests/occam/random/generator.hpp"

// Processes in parallel share nothing that changes, and senders never input. So any order gives the
// same result, and the evaluator runs the senders first.
namespace trigsim::random_programs {

// Of a sequential protocol.
struct Generator::Item {
  std::string text;
  Type type;
  std::optional<Type> count_type;
};

struct Generator::Message {
  int tag = 0;
  std::vector<std::vector<Value>> items;
};

std::vector<Scope> Generator::divide(const Scope& scope, int count) {
  Scope rest = scope;
  std::vector<Scope> parts(count, freeze_some(rest));
  for (const Name& name : rest.names) {
    if (name.is_writable) parts[random_.below(count)].names.push_back(name);
  }
  return parts;
}

Process Generator::parallel(const Scope& scope, int depth) {
  std::vector<Process> branches;
  for (const Scope& part : divide(scope, 2 + random_.below(2)))
    branches.push_back(process(part, depth));
  return construct("PAR", branches);
}

Process Generator::output(const Scope& scope, const std::string& channel,
                          const std::vector<Item>& items, const std::shared_ptr<Message>& message) {
  std::vector<Expression> texts;
  std::vector<std::function<std::vector<Value>()>> parts;
  for (const Item& item : items) {
    if (!item.count_type) {
      texts.push_back(expression(scope, item.type));
      parts.emplace_back([value = texts.back().value] { return std::vector{value()}; });
      continue;
    }
    const Place sent = array_value(scope, item.type);
    const Expression count = below(scope, std::min<std::size_t>(sent.cells().size(), 3) + 1);
    texts.push_back({fmt::format("({} {})::{}", item.count_type->name, count.text, sent.text), {}});
    parts.emplace_back([cells = sent.cells, count = count.value] {
      const Cells all = cells();
      require(count() <= all.size());
      return std::vector(all.begin(), all.begin() + static_cast<int>(count()));
    });
  }
  return {channel + listed(texts, " ; ") + '\n', [parts, message] {
            message->items.clear();
            for (const auto& part : parts) message->items.push_back(part());
          }};
}

// Its text is the declarations that it needs, the input, and then, indented, what follows it.
Process Generator::input(const Scope& scope, const std::string& channel,
                         const std::vector<Item>& items, const std::shared_ptr<Message>& message,
                         int depth) {
  Scope inner = scope;
  std::string declarations;
  std::vector<Expression> texts;
  std::vector<std::function<void(const std::vector<Value>&)>> parts;
  for (const Item& item : items) {
    Name local = new_name(item.count_type.value_or(item.type));
    declarations += fmt::format("{} {} :\n", local.type.name, local.text);
    const std::optional<Name> name = variable(scope, item.type, item.count_type.has_value());
    const Cells cell = *local.cells;
    if (item.count_type) {
      const Name spare = new_name(item.type, 3, 1);
      declarations += fmt::format("[3]{} {} :\n", item.type.name, spare.text);
      const Place target = array({}, name.value_or(spare), 0);
      texts.push_back({local.text + "::" + target.text, {}});
      parts.emplace_back([cell, cells = target.cells](const std::vector<Value>& values) {
        require(values.size() <= cells().size());
        cell[0] = values.size();
        std::ranges::copy(values, cells().begin());
      });
      inner.names.push_back(local);
      continue;
    }
    const bool is_local = !name || random_.chance(0.3);
    const Place target = element(scope, is_local ? local : *name);
    if (is_local) inner.names.push_back(local);
    texts.push_back({target.text, {}});
    parts.emplace_back([cells = target.cells](const auto& values) { cells()[0] = values[0]; });
  }
  const Process body = process(inner, depth);
  return {construct(declarations + channel + listed(texts, " ; "), {body}).text,
          [parts, message, run = body.run] {
            for (std::size_t at = 0; at < parts.size(); ++at) parts[at](message->items[at]);
            run();
          }};
}

// Some senders, each with a sequential or a variant protocol, and one receiver in an ALT.
Process Generator::exchange(const Scope& scope, int depth) {
  const int senders = 1 + random_.below(3);
  const std::vector<Scope> parts = divide(scope, 2 * senders);
  std::string specifications;
  std::vector<Process> branches;
  std::vector<Process> guards;
  for (int sender = 0; sender < senders; ++sender) {
    const Scope& sending = parts[sender];
    const std::string channel = fresh("c");
    const auto message = std::make_shared<Message>();
    const bool has_tags = random_.chance(0.5);
    std::vector<Process> variants;
    std::vector<Process> outputs;
    std::vector<Process> inputs;
    const Process before = process(sending, 0);
    for (int tag = 0; tag <= int{has_tags}; ++tag) {
      std::vector<Item> items(random_.below(3) + int{!has_tags});
      for (Item& item : items) {
        item.type = any_type();
        if (random_.chance(0.25))
          item.count_type = pick(std::array{byte, all_types[2], word, int64});
        item.text = fmt::format("{}{}{}", item.count_type ? item.count_type->name : "",
                                item.count_type ? "::[]" : "", item.type.name);
      }
      const std::string label = has_tags ? fresh("tag") + (items.empty() ? "" : " ; ") : "";
      variants.push_back({label + listed(items, " ; ") + '\n'});
      outputs.push_back(output(sending, fmt::format("{} ! {}", channel, label), items, message));
      inputs.push_back(input(parts[senders + sender], has_tags ? label : channel + " ? ", items,
                             message, depth));
    }
    if (has_tags) {
      specifications +=
          construct(fmt::format("PROTOCOL P.{}", channel), {construct("CASE", variants)}).text +
          ":\n";
      const Expression choice = expression(sending, boolean);
      outputs[0] = {
          construct("IF", {construct(choice.text, {outputs[1]}), construct("TRUE", {outputs[0]})})
              .text,
          [message, outputs, choice = choice.value] {
            message->tag = static_cast<int>(choice());
            outputs[message->tag].run();
          }};
      inputs[0] = {construct(channel + " ? CASE", inputs).text,
                   [message, inputs] { inputs[message->tag].run(); }};
    } else {
      variants[0].text.pop_back();
      specifications += fmt::format("PROTOCOL P.{} IS {} :\n", channel, variants[0].text);
    }
    specifications += fmt::format("CHAN OF P.{0} {0} :\n", channel);
    branches.push_back(construct("SEQ", {before, outputs[0]}));
    guards.push_back(inputs[0]);
  }
  if (random_.chance(0.3)) guards.push_back({"FALSE & SKIP\n  STOP\n"});
  const Process choice = construct(random_.chance(0.5) ? "ALT" : "PRI ALT", guards);
  branches.push_back(construct(fmt::format("SEQ turn = 0 FOR {}", senders), {choice}));
  Process all = construct("PAR", branches);
  std::ranges::rotate(branches, branches.begin() + random_.below(senders + 1));
  all.text = specifications + construct("PAR", branches).text;
  return all;
}

// A replicated PAR of senders, and a guarded, replicated ALT that fills an array from them.
std::optional<Process> Generator::gather(const Scope& scope) {
  const std::optional<Name> name = variable(scope, any_type(), true);
  if (!name) return std::nullopt;
  Scope shared = scope.without(*name);
  for (Name& other : shared.names) other.is_writable = false;
  const Place filled = array(shared, *name);
  const int count = std::min(static_cast<int>(filled.cells().size()), 1 + random_.below(4));
  if (count == 0) return std::nullopt;
  const Name index = new_name(word);
  const Name received = new_name(any_type());
  Scope sending = shared.with(index);
  const Expression wanted = expression(sending, boolean, 1);
  const Expression kept = expression(sending.with(received), name->type);
  const Specification local = declaration(sending, received.type, random_.below(2));
  const Process work = process(sending, 0);
  const Expression sent = expression(sending, received.type);

  const std::string channel = fmt::format("links[{}]", index.text);
  const std::string replicator = fmt::format("{} = 0 FOR {}", index.text, count);
  const Process sender = scoped(local, construct("SEQ", {work, {channel + " ! " + sent.text}}));
  const std::string input = fmt::format("{} ? {}", channel, received.text);
  const Process guards = construct(
      "ALT", {construct(wanted.text + " & " + input,
                        {{fmt::format("{}[{}] := {}", filled.text, index.text, kept.text)}}),
              construct(fmt::format("(NOT {}) & {}", wanted.text, input), {{"SKIP"}})});
  const Process receiver = construct(
      fmt::format("{} {} :\nSEQ turn = 0 FOR {}", received.type.name, received.text, count),
      {construct("ALT " + replicator, {guards})});
  return Process{construct(fmt::format("[{}]CHAN OF {} links :\nPAR", count, received.type.name),
                           {construct("PAR " + replicator, {sender}), receiver})
                     .text,
                 [=, run = sender.run] {
                   for (int at = 0; at < count; ++at) {
                     (*index.cells)[0] = at;
                     run();
                     (*received.cells)[0] = sent.value();
                     if (wanted.value() == 0) continue;
                     require(at < std::ssize(filled.cells()));
                     filled.cells()[at] = kept.value();
                   }
                 }};
}

}  // namespace trigsim::random_programs
