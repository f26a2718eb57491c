#include "sim/formats/hepmc.hpp"

#include <HepMC3/GenEvent.h>
#include <HepMC3/GenParticle.h>
#include <HepMC3/GenVertex.h>
#include <HepMC3/ReaderAscii.h>
#include <HepMC3/ReaderAsciiHepMC2.h>
#include <HepMC3/Setup.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

#include "models/detector/pdg.hpp"
#include "sim/formats/fields.hpp"

namespace trigsim {
namespace {

constexpr std::string_view marker = "HepMC::";
constexpr std::size_t largest_event = std::size_t{256} << 20;  // bytes
constexpr int final_state = 1;
constexpr int decayed = 2;

Vector3 spatial(const HepMC3::FourVector& vector) { return {vector.x(), vector.y(), vector.z()}; }

// A vertex with no position stands where its parent does. The library's own search never returns
// from a record in which a particle descends from itself.
Vector3 position_of(HepMC3::ConstGenVertexPtr vertex, const HepMC3::GenEvent& record) {
  for (std::size_t steps = record.vertices().size(); vertex && steps > 0; --steps) {
    if (vertex->has_set_position()) return spatial(vertex->data().position);
    if (vertex->particles_in().empty()) break;
    vertex = vertex->particles_in().front()->production_vertex();
  }
  return spatial(record.event_pos());
}

// The library sees one event at a time, so that a fault can be given its line. It takes any word
// for a zero, and may crash when lines are missing or out of order, so those are checked here.
class HepMcFile final : public EventFile {
 public:
  HepMcFile(LineReader lines, Detector& detector) : lines_(std::move(lines)), detector_(detector) {
    HepMC3::Setup::set_print_errors(false);
    HepMC3::Setup::set_print_warnings(false);
    HepMC3::Setup::set_debug_level(0);
    find_event();
    if (lines_.at_end()) throw InputError(lines_.file().string(), "holds no events");
  }

  bool read(Event& event) override {
    if (lines_.at_end()) return false;
    const std::string place = lines_.place(lines_.number());
    std::istringstream text(take_event(place));
    HepMC3::GenEvent record;
    if (!parse(text, record)) throw InputError(place, "this event's HepMC record is malformed");
    record.set_units(HepMC3::Units::GEV, HepMC3::Units::CM);

    const std::int64_t unknown = collect_particles(record);
    event.origin = fmt::format("{}:{}", lines_.file().filename().string(), record.event_number());
    event.weight = record.weights().empty() ? 1 : record.weights().front();
    detector_.observe(particles_, event);
    event.dropped[Drop::unknown_particle] = unknown;
    find_event();
    return true;
  }

 private:
  enum class Version { unknown, two, three };

  struct Tally {
    double particles = 0;
    double vertices = 0;
    double stated_particles = 0;
    double stated_vertices = 0;
  };

  // Passes over what stands between events. Files that were joined repeat their markers there.
  void find_event() {
    for (; !lines_.at_end() && !lines_.line().starts_with("E "); lines_.advance()) {
      if (lines_.line().starts_with("HepMC::Asciiv3-START")) version_ = Version::three;
      if (lines_.line().starts_with("HepMC::IO_GenEvent-START")) version_ = Version::two;
    }
    if (!lines_.at_end() && version_ == Version::unknown) {
      throw lines_.error("no HepMC::Asciiv3 or HepMC::IO_GenEvent listing has started");
    }
  }

  // The lines that describe the next event's particles, each with single spaces.
  std::string take_event(const std::string& place) {
    std::string text;
    Tally tally;
    do {
      const char kind = lines_.line().front();
      if (std::string_view("EUWVP").find(kind) == std::string_view::npos) continue;
      split_fields(lines_.line(), blank_separator, fields_);
      check_fields(kind);
      count(kind, tally);
      for (const std::string_view field : fields_) text.append(field).push_back(' ');
      text.back() = '\n';
      if (text.size() > largest_event) throw InputError(place, "the event is larger than 256 MiB");
    } while (lines_.advance() && !lines_.line().starts_with("E ") && !starts_hepmc(lines_.line()));

    // HepMC3 leaves out the lines of simple vertices.
    if (tally.particles != tally.stated_particles ||
        (version_ == Version::two && tally.vertices != tally.stated_vertices)) {
      throw InputError(place, lines_.at_end() ? "the file ends within this event"
                                              : "this event's lines do not match its counts");
    }
    return text;
  }

  void count(char kind, Tally& tally) const {
    if (kind == 'V') ++tally.vertices;
    if (kind == 'P') ++tally.particles;
    if (version_ == Version::two) {
      if (kind == 'P' && tally.vertices == 0) throw lines_.error("its vertex does not exist");
      if (kind == 'E') {
        tally.stated_vertices = number(8);
        // Two lists follow, each after its length: the generator's state, and the weights.
        const auto fields = static_cast<double>(fields_.size());
        const double weights_at = 12 + std::clamp(number(11), 0.0, fields);
        if (weights_at + number(static_cast<std::size_t>(weights_at)) >= fields) {
          throw lines_.error("the line is cut short");
        }
      }
      if (kind == 'V') tally.stated_particles += number(7) + number(8);
    } else if (kind == 'E') {
      tally.stated_vertices = number(2);
      tally.stated_particles = number(3);
    } else if (kind == 'P') {
      if (number(1) != tally.particles) throw lines_.error("the particle is out of sequence");
      if (number(2) < -tally.stated_vertices) throw lines_.error("its vertex does not exist");
    }
  }

  double number(std::size_t index) const {
    const auto value = index < fields_.size() ? parse_number(fields_[index]) : std::nullopt;
    if (value && fields_[index].find_first_of(",dD") == std::string_view::npos) return *value;
    throw lines_.error(index < fields_.size()
                           ? fmt::format("\"{:.40}\" is not a number", fields_[index])
                           : "the line is cut short");
  }

  void check_fields(char kind) const {
    if (kind == 'U' && (fields_.size() != 3 || (fields_[1] != "GEV" && fields_[1] != "MEV") ||
                        (fields_[2] != "MM" && fields_[2] != "CM"))) {
      throw lines_.error("the units must be GEV or MEV, and MM or CM");
    }
    // Up to a particle's status in HepMC3, and its end vertex in HepMC2.
    const std::size_t particle_fields = version_ == Version::three ? 10 : 12;
    for (std::size_t index = 1; kind == 'P' && index < particle_fields; ++index) number(index);
  }

  bool parse(std::istream& text, HepMC3::GenEvent& record) const {
    try {
      return version_ == Version::three ? HepMC3::ReaderAscii(text).read_event(record)
                                        : HepMC3::ReaderAsciiHepMC2(text).read_event(record);
    } catch (const std::logic_error&) {
      return false;
    }
  }

  // Returns the number of final particles whose charge is unknown.
  std::int64_t collect_particles(const HepMC3::GenEvent& record) {
    particles_.clear();
    std::int64_t unknown = 0;
    for (const HepMC3::ConstGenParticlePtr& entry : record.particles()) {
      const HepMC3::ConstGenVertexPtr end = entry->end_vertex();
      const bool is_final = entry->status() == final_state;
      if (!is_final && (entry->status() != decayed || !end)) continue;

      const std::optional<int> charge = charge_of(entry->pid());
      Particle particle{.charge = charge.value_or(0),
                        .mass = std::max(entry->generated_mass(), 0.0),
                        .momentum = spatial(entry->momentum()),
                        .vertex = position_of(entry->production_vertex(), record)};
      if (is_final && !charge) {
        ++unknown;
      } else if (is_final) {
        particles_.push_back(particle);
      } else if (particle.charge != 0) {
        const Vector3 decay = position_of(end, record);
        particle.range = (decay - particle.vertex).length();
        if (decay.transverse() > detector_.geometry().inner_wall()) particles_.push_back(particle);
      }
    }
    return unknown;
  }

  LineReader lines_;
  Detector& detector_;
  Version version_ = Version::unknown;
  Fields fields_;
  std::vector<Particle> particles_;
};

}  // namespace

bool starts_hepmc(std::string_view first_line) { return first_line.starts_with(marker); }

std::unique_ptr<EventFile> read_hepmc(LineReader lines, Detector& detector) {
  return std::make_unique<HepMcFile>(std::move(lines), detector);
}

}  // namespace trigsim
