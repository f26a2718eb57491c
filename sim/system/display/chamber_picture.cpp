#include "sim/system/display/chamber_picture.hpp"

#include <fmt/core.h>

#include <cmath>
#include <functional>

namespace trigsim {
namespace {

constexpr double outline_opacity = 0.5;
constexpr double least_labelled_pt = 1;

struct Point {
  double x, y;
};

Point polar(double radius, double phi) { return {radius * std::cos(phi), radius * std::sin(phi)}; }

void outline(Picture& picture, Point from, Point to) {
  picture.lines.push_back({from.x, from.y, to.x, to.y, 0, outline_opacity});
}

void draw_event(Picture& picture, std::span<const Hit> hits, std::span<const FoundTrack> tracks,
                const std::function<Point(const Hit&)>& project) {
  const auto rounded = [](double cm) { return std::round(cm * 10) / 10; };
  for (const Hit& hit : hits) {
    const Point point = project(hit);
    picture.dots.push_back({rounded(point.x), rounded(point.y), tracks.empty() ? 1 : 0});
  }
  for (int colour = 1; const FoundTrack& track : tracks) {
    const Picture::Dot* last = nullptr;
    for (const int hit : track.hits) {
      Picture::Dot& dot = picture.dots[hit];
      dot.colour = colour;
      if (last != nullptr) picture.lines.push_back({last->x, last->y, dot.x, dot.y, colour});
      last = &dot;
    }
    if (track.pt >= least_labelled_pt) {
      picture.dots[track.hits.back()].label = fmt::format("{:+.1f}", track.charge * track.pt);
    }
    ++colour;
  }
}

Picture end_view(const Geometry& geometry) {
  constexpr int chords = 72;
  Picture picture;
  for (const double radius : {geometry.inner_wall(), geometry.outer_wall()}) {
    for (int chord = 0; chord < chords; ++chord) {
      outline(picture, polar(radius, chord * full_turn / chords),
              polar(radius, (chord + 1) * full_turn / chords));
    }
  }
  for (int sector = 0; sector < geometry.sectors; ++sector) {
    const double phi = (sector + 0.5) * full_turn / geometry.sectors;
    outline(picture, polar(geometry.inner_wall(), phi), polar(geometry.outer_wall(), phi));
  }
  return picture;
}

Picture side_view(const Geometry& geometry) {
  Picture picture;
  const double end = geometry.half_length;
  for (const double side : {-1, 1}) {
    const double inner = side * geometry.inner_wall();
    const double outer = side * geometry.outer_wall();
    for (const double y : {inner, outer}) outline(picture, {-end, y}, {end, y});
    for (const double z : {-end, 0.0, end}) outline(picture, {z, inner}, {z, outer});
  }
  return picture;
}

}  // namespace

std::vector<Picture> chamber_pictures(const std::string& title, const Geometry& geometry,
                                      std::span<const Hit> hits,
                                      std::span<const FoundTrack> tracks) {
  Picture end = end_view(geometry);
  end.title = title + ", along the beam";
  end.caption = fmt::format("{} hits, with x to the right and y upwards.", hits.size());
  if (!tracks.empty()) {
    end.caption += fmt::format(
        " Colours join level 3's {} tracks; those above {:g} GeV/c show their charge and pT.",
        tracks.size(), least_labelled_pt);
  }
  draw_event(end, hits, tracks,
             [&](const Hit& hit) { return polar(geometry.row_radius[hit.row], hit.phi); });

  // A track stays in the half of its first hit, though it may cross y = 0.
  std::vector<float> phi_of_start(hits.size());
  for (std::size_t hit = 0; hit < hits.size(); ++hit) phi_of_start[hit] = hits[hit].phi;
  for (const FoundTrack& track : tracks) {
    for (const int hit : track.hits) phi_of_start[hit] = hits[track.hits.front()].phi;
  }
  Picture side = side_view(geometry);
  side.title = title + ", from the side";
  side.caption = "z to the right, and r upwards or downwards by the sign of y.";
  draw_event(side, hits, tracks, [&](const Hit& hit) {
    const double sine = std::sin(phi_of_start[&hit - hits.data()]);
    return Point{hit.z, std::copysign(geometry.row_radius[hit.row], sine)};
  });
  return {end, side};
}

}  // namespace trigsim
