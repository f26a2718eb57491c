#pragma once

#include <span>
#include <vector>

#include "models/analog/network.hpp"
#include "models/base/random.hpp"

// The two associative memories of Denby 1988, section 11.
namespace trigsim {

using Pattern = std::vector<double>;

// Of +1 and -1.
std::vector<Pattern> random_patterns(int count, int size, RandomStream random);
// With this share of its pixels, rounded to a whole number, negated.
Pattern with_flips(Pattern pattern, double share, RandomStream random);
// From -1 to 1: the share of the signs that agree, less the share that differ.
double overlap(std::span<const double> levels, const Pattern& pattern);

// Hebb's rule, with no self-connections. It has no start: that is the cue.
Network hebbian_network(std::span<const Pattern> patterns);

// A grid with no feedback. The first neurons are the pixels, and each later line sums the image's
// dot product with one template.
Network filter_network(std::span<const Pattern> templates);
// Holds the pixels at an image, whose values are from 0 to 1.
void present(const Pattern& image, Network& filter);
// The template whose line stands highest.
int best_template(std::span<const double> input_volts, int pixels);

}  // namespace trigsim
