#include "firmware/toolchain/compile.hpp"

#include "firmware/toolchain/assembly/assembler.hpp"
#include "firmware/toolchain/generate/generate.hpp"
#include "firmware/toolchain/network/loader.hpp"
#include "firmware/toolchain/source/diagnostics.hpp"
#include "firmware/toolchain/source/sources.hpp"
#include "firmware/toolchain/usage/usage.hpp"

namespace trigsim::toolchain {
namespace {

Word size_of(isa::AddressRange range) { return range.end - range.begin; }

class Compilation {
 public:
  explicit Compilation(const CompileOptions& options)
      : options_(options),
        sources_({options.include_folders.begin(), options.include_folders.end()}),
        diagnostics_(sources_) {}

  Sources& sources() { return sources_; }

  isa::Program run(int file) {
    const std::string& name = sources_[file].name;
    const bool is_assembly = name.ends_with(".s") || name.ends_with(".S");
    diagnostics_.attempt([&] { is_assembly ? compile_assembly(file) : compile_occam(file); });
    diagnostics_.throw_if_any();
    return std::move(program_);
  }

 private:
  void compile_assembly(int file) {
    const std::array processors{Processor{.where = {file}}};
    const Chip chip = chip_of(processors[0]);
    Assembly assembly = assemble(sources_[file].text, file, chip, diagnostics_);
    diagnostics_.throw_if_any();
    program_.open_links = {{}};
    if (assembly.is_raw) {
      // The first byte is the length of the bootstrap, which is loaded at MemStart.
      program_.boot_file =
          relax(assembly.object.items, assembly.object.label_count, describe(chip).mem_start - 1)
              .bytes;
      program_.processors = {{.chip = chip}};
      return;
    }
    std::vector<Object> objects;
    objects.push_back(std::move(assembly.object));
    load(std::move(objects), processors);
  }

  void compile_occam(int file) {
    FrontEnd front_end(sources_, diagnostics_);
    const std::string letters = front_end.read_program(file, options_.constants);
    // The letters of #OPTION are those of the INMOS compiler.
    const auto unless = [&](bool is_on, const char* any) {
      return is_on && letters.find_first_of(any) == std::string::npos;
    };
    const Tree& tree = front_end.tree();
    program_.wires = find_wires(tree, diagnostics_);
    check_usage(tree,
                {.aliases = unless(options_.usage_checks, "Aa"),
                 .parallel = unless(options_.usage_checks, "ANan")},
                diagnostics_);
    diagnostics_.throw_if_any();

    options_.range_checks = unless(options_.range_checks, "KUku");
    std::vector<Object> objects;
    objects.reserve(tree.processors.size());
    for (const Processor& processor : tree.processors) {
      objects.push_back(generate(front_end, processor,
                                 {chip_of(processor), options_.error_mode, options_.range_checks,
                                  options_.memory_of(processor.number)}));
    }
    program_.open_links = find_open_links(tree, objects, program_.wires);
    load(std::move(objects), tree.processors);
  }

  Chip chip_of(const Processor& processor) const {
    const Chip in_source = processor.chip.value_or(options_.chip);
    return options_.chip_of ? options_.chip_of(processor.number, in_source) : in_source;
  }

  void load(std::vector<Object> objects, std::span<const Processor> processors) {
    const std::vector<Route> routes = find_routes(objects.size(), program_.wires);
    std::vector<Loadable> loadables;
    for (const Processor& processor : processors) {
      const std::size_t at = loadables.size();
      loadables.push_back(locate(std::move(objects[at]), chip_of(processor), routes[at], at == 0,
                                 options_.error_mode != ErrorMode::stop));
      isa::ProcessorImage& image = loadables.back().image;
      image.number = processor.number;
      image.map.files = sources_.names();
      const Word memory = options_.memory_of(image.number);
      if (image.memory_needed <= memory) continue;
      diagnostics_.report(
          {processor.where, fmt::format("processor {} needs {} bytes ({} of workspace, {} of code, "
                                        "{} of arrays), but has {}",
                                        image.number, image.memory_needed, size_of(image.workspace),
                                        size_of(image.code), size_of(image.vector_space), memory)});
    }
    program_.boot_file = boot_file(loadables, routes);
    for (Loadable& loadable : loadables) program_.processors.push_back(std::move(loadable.image));
  }

  CompileOptions options_;
  Sources sources_;
  Diagnostics diagnostics_;
  isa::Program program_;
};

}  // namespace

isa::Program compile(const std::filesystem::path& source, const CompileOptions& options) {
  Compilation compilation(options);
  return compilation.run(compilation.sources().open(source));
}

isa::Program compile_text(std::string_view text, const std::filesystem::path& name,
                          const CompileOptions& options) {
  Compilation compilation(options);
  return compilation.run(compilation.sources().add(name, text));
}

}  // namespace trigsim::toolchain
