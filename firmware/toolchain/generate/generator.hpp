#pragma once

#include "firmware/toolchain/generate/debug_map.hpp"
#include "firmware/toolchain/generate/generate.hpp"
#include "firmware/toolchain/generate/real_stack.hpp"
#include "firmware/toolchain/source/diagnostics.hpp"
#include "firmware/toolchain/source/scoped_value.hpp"

namespace trigsim::toolchain {

// Where something is. A VAL scalar or a single channel may have only a `value`; that of a channel
// is the address of its word. An array of channels holds such addresses.
struct Place {
  enum class Form : std::uint8_t {
    packed,      // in as many bytes as its type has
    word,        // a BOOL, BYTE or INT16 that has a word to itself
    dirty_word,  // an INT16 whose upper half may be stale
  };

  const Type* type = nullptr;
  const Node* address = nullptr;
  Value value;
  Form form = Form::packed;
  std::vector<const Node*> lengths;
  const Node* channel_words = nullptr;  // where the channels are known to lie in a row
};

// A routine that gets its code when it is first called. Its parameters are those of the source, a
// word or two each and one more for each open length. If it uses them, the static link comes before
// those and the address of free vector space after. Results come back in the registers, one real in
// the FPU, or more than three words in the caller's workspace, after the parameters.
struct Callee {
  const Routine* routine = nullptr;
  Frame* outer = nullptr;
  Section* section = nullptr;
  Frame* frame = nullptr;
  Label entry = 0;
  bool takes_link = false;
  bool takes_vector_space = false;
};

// Turns the tree into instructions for one processor.
class Generator {
 public:
  Generator(FrontEnd& front_end, const Processor& processor, const Target& target);

  Object run();

 private:
  using Ref = const Node*;
  using Action = std::function<void()>;
  using Scope = Workspace::Scope;

  // Code that can go, if nothing else turns out to refer to the slot.
  struct Initialisation {
    const Slot* slot;
    int references;
    std::size_t begin;
    std::size_t end;
  };
  struct AssemblyLabel {
    Label label;
    Location first_use;
    bool is_placed = false;
  };
  struct Alternation;
  struct CaseTarget {
    std::int64_t value;
    Label label;
  };

  // generator.cpp
  Slot& allocate(int words = 1) { return workspace_.allocate(emitter_.frame(), words); }
  Ref constant(std::int64_t value) { return nodes_.constant(value); }
  bool has_fpu() const { return target_.chip == Chip::t800; }
  [[nodiscard]] ScopedValue<Location> locate(Location where);
  [[nodiscard]] ScopedValue<double> weigh(double factor);
  void close_frame(std::size_t first_instruction);
  Ref data(std::string bytes);
  Label data_section(std::vector<Item> items);
  void link();

  // places.cpp
  Place place(const Expr& expr);
  Place place_of(const Type& type, Ref address);
  Place subscript(const Expr& expr);
  Place segment(const Expr& expr);
  Place table(const Expr& expr);
  void advance(Place& array, Ref index);
  Ref bytes_of(const Place& place, std::size_t first_dimension = 0, int unit = 1);
  Ref bounded(Ref index, Ref limit);
  void require_equal(Ref a, Ref b);
  void conform(Place& place, const Type& type);
  const Placement* placement(const Element& element);

  // memory.cpp
  static Range range_of(const Type& type);
  Value read(const Place& place);
  void write(const Place& place, Value value);
  Ref address_of(const Place& place);
  Value repeatable(Value value);
  Value copied(Value value);
  void move(Ref from, Ref to, Ref bytes);
  void receive(std::span<const Place> targets);

  // assignment.cpp
  void assign(const Place& target, const Expr& source);
  void copy_array(Place target, Place source);
  void assignment(const Process& process);
  Place set_aside(const Expr& source, std::span<const Expr* const> targets);

  // specifications.cpp
  void scoped(std::span<const Symbol* const> specifications, const Action& body);
  void bind(const Symbol& symbol, Place place);
  Place declaration(const Symbol& symbol);
  Place free_memory(const Type& type);
  Place channels(const Symbol& symbol);
  Ref storage(const Type& type, Symbol::Space space,
              const std::function<void(Ref)>& initialise = {});
  Place abbreviation(const Symbol& symbol, const Expr& source);
  Place retyping(const Symbol& symbol);
  Place pinned(Place place);

  // expressions.cpp
  Value value(const Expr& expr);
  Ref word(const Expr& expr) { return value(expr).low; }
  Value binary(const Expr& expr);
  Ref word_operation(Operator op, const Type& type, Ref a, Ref b);
  Ref multiplication(Ref a, Ref b);
  Ref division(Operator op, Ref a, Ref b);
  Ref short_circuit(const Expr& expr);
  void jump_if(bool truth, const Expr& condition, Label target);
  Value conversion(const Expr& expr);
  Value integer_conversion(Value value, const Type& to);

  // long_integers.cpp
  Value long_operation(Operator op, Value a, Value b);
  Value long_sum(Operator op, Value a, Value b);
  Value long_shift(Operator op, Value a, Ref places);

  // reals.cpp
  bool is_fpu_work(const Expr& expr) const;
  const Real* real(const Expr& expr);
  Value real_operation(const Expr& expr);
  Value real_conversion(const Expr& expr);

  // routines.cpp
  Callee& compiled(const Symbol& symbol);
  void routine_body(Callee& callee);
  Place parameter(const Symbol& formal, std::vector<Slot*>& slots);
  void inlined(const Expr& call, const Action& body);
  void with_own_labels(const Action& body);

  // calls.cpp
  static void append(std::vector<Ref>& words, Value value);
  static int result_words(const std::vector<const Type*>& types);
  void call(const Expr& call, Ref overflow);
  void call(const Callee& callee, std::vector<Ref> arguments, Ref overflow);
  Value call_runtime(const std::string& name, std::initializer_list<Value> arguments);
  void deliver(const Expr& source, Ref overflow);
  void results_into(const Expr& source, std::span<const Place> targets);
  Value result(const Expr& source);

  // processes.cpp
  void process(const Process& process);
  void stop();
  void loop(const Process& process);
  void choices(const Process& process, Label end);
  void each_part(const Process& construct, const std::function<void(const Process&)>& action);
  void replicate(const Replicator& replicator, const std::function<void(Ref index)>& body);
  void repeat(Ref base, Ref count, const std::function<void(Ref index)>& body);

  // selection.cpp
  void selection(const Process& process);
  void option(const Process& process, Ref channel);
  void dispatch(Ref selector, std::span<const CaseTarget> targets, Range range, Label otherwise);
  void jump_through_table(Ref selector, std::span<const CaseTarget> targets, Range range,
                          Label otherwise);

  // communication.cpp
  void communication(const Process& process);
  void input(Ref channel, std::span<const Transfer> transfers);
  void output(Ref channel, std::span<const Transfer> transfers);
  void output_scalar(Ref channel, const Place& place);
  void transfer(isa::Op op, Ref channel, Ref address, Ref bytes);
  void transfer_counted(isa::Op op, Ref channel, const Transfer& item, Value count);

  // parallel.cpp
  void parallel(const Process& process);
  void replicated_parallel(const Process& process);
  void prepare_join(int count, Label join);
  void start(Label entry, Ref workspace, bool is_urgent);
  void end_branch(Frame& parent);

  // alternation.cpp
  void alternation(const Process& process);
  void prepare(const Process& process, Alternation& state);
  void offer(const Process& process, Alternation& state);
  void offer_guard(const Process& guard, Alternation& state);
  void guarded_processes(const Process& process, Alternation& state);
  void guarded_process(const Process& guard, std::span<const Process* const> path,
                       Alternation& state);

  // inline_assembly.cpp
  void assembly(const Process& process);
  void assembly_instruction(const AssemblyLine& line, bool names_are_elements);
  void assembly_operand(const AssemblyLine& line, bool names_are_elements);
  void assembly_store(const AssemblyLine& line);
  AssemblyLabel& assembly_label(std::string_view name, Location where);

  FrontEnd& front_end_;
  const Processor& processor_;
  Target target_;
  Object object_;
  Workspace workspace_;
  Nodes nodes_;
  Emitter emitter_;
  Stack stack_;
  RealStack reals_;
  DebugMap map_;

  std::deque<Section> sections_;
  std::vector<Section*> finished_;  // each after those that it uses
  std::unordered_map<std::string_view, std::pair<Label, Section*>> constants_;
  std::unordered_map<const Symbol*, Place> places_;
  std::unordered_map<const Symbol*, Callee> callees_;
  std::vector<Initialisation> initialisations_;
  Slot vector_words_;  // as its offset, once that is known
  std::map<std::string_view, AssemblyLabel> assembly_labels_;
  bool is_in_built_in_ = false;  // whose inlined code counts as the caller's line
};

}  // namespace trigsim::toolchain
