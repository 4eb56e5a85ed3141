#include "common/authoring/edit/course.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "common/authoring/edit/curves.hpp"
#include "common/authoring/edit/step.hpp"
#include "common/authoring/edit/street_parts.hpp"
#include "common/authoring/text.hpp"
#include "common/authoring/transform.hpp"
#include "common/level/limits.hpp"

namespace handfast::edit {
namespace {

constexpr double kDegreesANode = 30;
constexpr double kSettling = 3;  // tiles: a node this far from each end holds the heading there

Point turned_left(Point heading, double degrees) {
  return authoring::Transform::turn(-degrees)(heading);
}

struct Leg {
  PathPoint start;
  double from = 0;
  double length = 0;
  double degrees = 0;  // to the left

  [[nodiscard]] PathPoint at(double distance) const {
    const double along = distance - from;
    if (degrees == 0) return {start.position + start.heading * along, start.heading};
    const double radius = length / degrees * 180 / std::numbers::pi;
    const Point to_centre = turned_left(start.heading, 90) * radius;
    const double turn = degrees * along / length;
    return {start.position + to_centre - turned_left(to_centre, turn),
            turned_left(start.heading, turn)};
  }
};

PathPoint read_start(Words& words, const Project& project) {
  if (words.take("at")) {
    const Point position = point_from(words.word("a place"));
    return {position, turned_left({1, 0}, words.number("a heading"))};
  }
  const bool is_after = words.take("after");
  if (!is_after && !words.take("from")) refuse("a course begins with 'at', 'after' or 'from'");
  const PlanStreet street = need_planned(project, words.word("a street"));
  if (is_after) return street.path->at(length_of(project, street));
  const PathPoint branch = street.path->at(words.number("an x"));
  return {branch.position, turned_left(branch.heading, words.number("an angle"))};
}

// Its length and its turn.
Leg read_leg(Words& words) {
  if (words.take("straight")) return {.length = words.number("a length")};
  const bool is_left = words.take("left");
  if (!is_left && !words.take("right")) {
    refuse(authoring::quote(words.peek()) + " is not 'straight', 'left', 'right' or 'meet'");
  }
  const double degrees = words.number("an angle");
  const double radius = words.number("a radius");
  if (radius < 1) refuse("a radius must be at least 1");
  return {.length = radius * degrees * std::numbers::pi / 180,
          .degrees = is_left ? degrees : -degrees};
}

// The one arc that leaves as the pen heads, and stops where a street that rejoins another should.
Leg leg_to_meet(PathPoint pen, Words& words, const Project& project) {
  constexpr double kShortBy = 1.5;  // tiles
  const PlanStreet street = need_planned(project, words.word("a street"));
  const Point chord = street.path->at(words.number("an x")).position - pen.position;
  const double half_turn = std::atan2(-cross(pen.heading, chord), dot(pen.heading, chord));
  if (std::abs(half_turn) < 1e-6) return {.length = length(chord) - kShortBy};
  const double whole = length(chord) * half_turn / std::sin(half_turn);
  return {.length = whole - kShortBy,
          .degrees = half_turn * 360 / std::numbers::pi * (whole - kShortBy) / whole};
}

}  // namespace

std::vector<Point> read_course(Words& words, const Project& project, double least_length) {
  PathPoint pen = read_start(words, project);
  if (words.take("back")) pen.position = pen.position - pen.heading * words.number("a length");
  if (words.take("aside"))
    pen.position = pen.position + turned_left(pen.heading, 90) * words.number("a length");
  std::vector<Leg> legs;
  std::vector<double> distances{0};
  const auto add = [&](Leg leg) {
    leg.start = pen;
    leg.from = distances.back();
    if (!(leg.length > 0) || leg.from + leg.length > kMaxStreetLength) {
      refuse("each leg needs a length, and all of them at most " +
             std::to_string(kMaxStreetLength) + " tiles");
    }
    const int parts =
        std::max(1, static_cast<int>(std::ceil(std::abs(leg.degrees) / kDegreesANode)));
    for (int part = 1; part <= parts; ++part)
      distances.push_back(leg.from + leg.length * part / parts);
    pen = leg.at(distances.back());
    legs.push_back(leg);
  };
  while (words.more()) {
    const bool meets = words.take("meet");
    add(meets ? leg_to_meet(pen, words, project) : read_leg(words));
    if (meets) least_length = 0;
  }
  if (const double left = least_length - distances.back(); left > 0)
    add({.length = std::max(left, 1.0)});
  if (legs.empty()) refuse("a course needs a leg");
  if (legs.size() > 1 && distances[1] > 2 * kSettling)
    distances.insert(distances.begin() + 1, kSettling);
  if (const double end = distances.back();
      legs.size() > 1 && end - *(distances.end() - 2) > 2 * kSettling) {
    distances.insert(distances.end() - 1, end - kSettling);
  }
  const auto curve = [&](double distance) {
    return (std::ranges::upper_bound(legs, distance, {}, &Leg::from) - 1)->at(distance).position;
  };
  return nodes_along(curve, std::move(distances));
}

}  // namespace handfast::edit
