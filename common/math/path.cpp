#include "common/math/path.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace handfast {
namespace {

constexpr std::size_t kStepsPerCubic = 32;
constexpr double kStep = 1.0 / kStepsPerCubic;
constexpr double kSameNode = 1e-6;  // tiles
constexpr double kTiny = 1e-12;
constexpr int kMaxRefinements = 40;

PlanPoint unit_or(PlanPoint a, PlanPoint fallback) {
  const double size = length(a);
  return size > kTiny ? a * (1 / size) : fallback;
}

double step_start(std::size_t step) { return static_cast<double>(step % kStepsPerCubic) * kStep; }

std::vector<PlanPoint> distinct_nodes(const PathSpec& spec) {
  const auto same = [](PlanPoint a, PlanPoint b) { return length(a - b) < kSameNode; };
  std::vector<PlanPoint> nodes = spec.nodes;
  nodes.erase(std::unique(nodes.begin(), nodes.end(), same), nodes.end());
  while (spec.closed && nodes.size() > 1 && same(nodes.front(), nodes.back())) nodes.pop_back();
  return nodes;
}

// The shorter leg has more say, as in a parabola through the three nodes, so that it cannot loop.
PlanPoint heading_between(PlanPoint in, PlanPoint out) {
  const PlanPoint sideways = unit_or({-in.y, in.x}, {1, 0});
  return unit_or(unit_or(in, {}) * length(out) + unit_or(out, {}) * length(in), sideways);
}

// Leaves the curve almost straight at a free end.
PlanPoint free_heading(PlanPoint leg, PlanPoint other_heading) {
  return unit_or(unit_or(leg, {}) * 3 - other_heading, other_heading);
}

// A closed path's first knot is also its last.
std::vector<PathPoint> knots_of(const PathSpec& spec) {
  const std::vector<PlanPoint> nodes = distinct_nodes(spec);
  if (nodes.size() < 2) {
    const PlanPoint heading = unit_or(spec.start_heading.value_or(PlanPoint{}), {1, 0});
    return {{nodes.empty() ? PlanPoint{} : nodes.front(), heading}};
  }
  const std::size_t count = nodes.size();
  std::vector<PathPoint> knots;
  knots.reserve(count + 1);
  for (std::size_t i = 0; i < count; ++i) {
    knots.push_back({nodes[i], heading_between(nodes[i] - nodes[(i + count - 1) % count],
                                               nodes[(i + 1) % count] - nodes[i])});
  }
  if (spec.closed) {
    knots.push_back(knots.front());
    return knots;
  }
  const PlanPoint first_leg = nodes[1] - nodes[0];
  const PlanPoint last_leg = nodes[count - 1] - nodes[count - 2];
  knots.front().heading = unit_or(spec.start_heading.value_or(first_leg), unit_or(first_leg, {}));
  knots.back().heading = unit_or(spec.end_heading.value_or(last_leg), unit_or(last_leg, {}));
  if (!spec.start_heading) knots.front().heading = free_heading(first_leg, knots[1].heading);
  if (!spec.end_heading) knots.back().heading = free_heading(last_leg, knots[count - 2].heading);
  return knots;
}

}  // namespace

double length(PlanPoint a) { return std::sqrt(dot(a, a)); }

Path::Cubic Path::Cubic::between(PathPoint from, PathPoint to) {
  const PlanPoint chord = to.position - from.position;
  const double span = handfast::length(chord);
  // With this speed at its ends, a cubic through points of a circle stays on the circle.
  const auto end_velocity = [&](PlanPoint heading) {
    return heading * (2 * span / (1 + std::max(0.0, dot(heading, chord) / span)));
  };
  const PlanPoint leave = end_velocity(from.heading);
  const PlanPoint arrive = end_velocity(to.heading);
  return {from.position, leave, chord * 3 - leave * 2 - arrive, leave + arrive - chord * 2};
}

PlanPoint Path::Cubic::position(double t) const { return a + (b + (c + d * t) * t) * t; }

PlanPoint Path::Cubic::velocity(double t) const { return b + (c * 2 + d * (3 * t)) * t; }

// Three-point Gauss-Legendre quadrature.
double Path::Cubic::length(double from, double to) const {
  const double half = (to - from) / 2;
  const double offset = half * std::sqrt(0.6);
  const auto speed = [&](double t) { return handfast::length(velocity(from + half + t)); };
  return half * (5 * speed(-offset) + 8 * speed(0) + 5 * speed(offset)) / 9;
}

// The range must be short enough to hold at most one nearest approach.
double Path::Cubic::nearest(PlanPoint point, double from, double to) const {
  const auto receding = [&](double t) { return dot(position(t) - point, velocity(t)) > 0; };
  if (receding(from)) return from;
  if (!receding(to)) return to;
  for (int i = 0; i < kMaxRefinements; ++i) {
    const double middle = (from + to) / 2;
    (receding(middle) ? to : from) = middle;
  }
  return from;
}

Path::Path(PathSpec spec) : spec_{std::move(spec)} {
  const std::vector<PathPoint> knots = knots_of(spec_);
  start_ = knots.front();
  end_ = knots.back();
  for (std::size_t i = 1; i < knots.size(); ++i) {
    cubics_.push_back(Cubic::between(knots[i - 1], knots[i]));
    for (std::size_t step = 0; step < kStepsPerCubic; ++step) {
      const double from = step_start(step);
      marks_.push_back(marks_.back() + cubics_.back().length(from, from + kStep));
    }
  }
}

PathPoint Path::at(double distance) const {
  if (spec_.closed && length() > 0) distance -= std::floor(distance / length()) * length();
  if (distance >= length()) {
    return {end_.position + end_.heading * (distance - length()), end_.heading};
  }
  if (!(distance > 0)) return {start_.position + start_.heading * distance, start_.heading};

  const auto after = std::upper_bound(marks_.begin(), marks_.end(), distance);
  const auto step = static_cast<std::size_t>(after - marks_.begin()) - 1;
  const Cubic& cubic = cubics_[step / kStepsPerCubic];
  const double from = step_start(step);
  const double wanted = distance - marks_[step];
  double t = from + kStep * wanted / (*after - marks_[step]);
  for (int i = 0; i < kMaxRefinements; ++i) {
    const double excess = cubic.length(from, t) - wanted;
    const double speed = handfast::length(cubic.velocity(t));
    if (std::abs(excess) < kTiny * (1 + wanted) || speed < kTiny) break;
    t = std::clamp(t - excess / speed, from, from + kStep);
  }
  return {cubic.position(t), unit_or(cubic.velocity(t), start_.heading)};
}

// Tries every step, because a hairpin has more than one nearest approach.
double Path::project(PlanPoint point) const {
  double best_gap = std::numeric_limits<double>::infinity();
  double best = 0;
  for (std::size_t step = 0; step + 1 < marks_.size(); ++step) {
    const Cubic& cubic = cubics_[step / kStepsPerCubic];
    const double from = step_start(step);
    const double t = cubic.nearest(point, from, from + kStep);
    const double gap = handfast::length(cubic.position(t) - point);
    if (gap < best_gap) {
      best_gap = gap;
      best = marks_[step] + cubic.length(from, t);
    }
  }
  return best;
}

}  // namespace handfast
