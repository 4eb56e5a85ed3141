#include "common/level/ways.hpp"

#include <algorithm>
#include <string>

#include "common/level/limits.hpp"

namespace handfast {
namespace {

constexpr Fixed kRoomAtMouth = 3_fx;     // for a pair, before an alley's mouth and after it
constexpr Fixed kFurthestMouth = 6_fx;   // beyond the end of the street that it leads to
constexpr Fixed kLeastGateSide = 2_fx;   // holds both runners
constexpr Fixed kLeastDropDepth = 1_fx;  // nothing falls further in a tick

// The same height above the plan, and `at` along the other street.
Vec2 shift_of(const Object& way, const Street& home, const Street& other) {
  return {way.numbers(Property::At).front() - way.area.centre().x, home.shift_to(other).y};
}

// A street may begin a little behind the mouth that leads to it. Its own mouth is then at its end.
Box against_end(Box mouth, const Street& street) {
  const Fixed before = std::max(-mouth.max.x, Fixed{});
  const Fixed beyond = std::max(mouth.min.x - street.size.x, Fixed{});
  return mouth + Vec2{before - beyond, {}};
}

bool goes_on(const Street& street, Box mouth, int heading) {
  return heading > 0 ? street.at_end || mouth.max.x + kRoomAtMouth <= street.size.x
                     : street.at_start || mouth.min.x >= kRoomAtMouth;
}

bool can_turn(const Street& from, Box mouth, const Street& to, Box far, int heading) {
  return goes_on(from, mouth, -heading) && goes_on(to, far, heading);
}

bool lies_along(const Street& street, Box area, Fixed slack = {}) {
  return area.min.x >= -slack && area.max.x <= street.size.x + slack;
}

Result<> check_height(const Object& way, Box far, const Street& other) {
  if (way.kind == ObjectClass::Drop) {
    if (far.min.y >= other.size.y) return fail("'" + other.name + "' is not below it");
    if (far.min.y >= -Fixed::from_int(kMaxStreetHeight)) return {};
    return fail("it is more than " + std::to_string(kMaxStreetHeight) + " tiles above '" +
                other.name + "'");
  }
  if (far.max.y > Fixed{} && far.max.y <= other.size.y) return {};
  return fail("its foot lies " + std::string{far.max.y > Fixed{} ? "below" : "above"} +
              " the map of '" + other.name + "'; change the 'height' of either street");
}

Result<> check_length(const Object& way, Box far, const Street& home, const Street& other) {
  if (way.kind != ObjectClass::Alley) {
    if (lies_along(home, way.area) && lies_along(other, far)) return {};
    return fail("it must lie wholly within the length of both '" + home.name + "' and '" +
                other.name + "'");
  }
  if (!touches(way.area, {{}, home.size})) return fail("it lies outside its map");
  if (!lies_along(other, {far.centre(), far.centre()}, kFurthestMouth)) {
    return fail("it lies more than 6 tiles beyond the end of '" + other.name + "'");
  }
  return {};
}

}  // namespace

Result<> check_way(const Object& way, const Street& home, const Street& other) {
  if (&home == &other) return fail("it cannot lead to its own street");
  if (way.numbers(Property::At).size() != 1) return fail("its 'at' must be one number");
  const Vec2 size = way.area.size();
  if (way.kind == ObjectClass::Gate && std::min(size.x, size.y) < kLeastGateSide) {
    return fail("a gate must be at least 2 tiles wide and high");
  }
  if (way.kind == ObjectClass::Drop && size.y < kLeastDropDepth) {
    return fail("a drop must be at least 1 tile high");
  }
  const Box far = way.area + shift_of(way, home, other);
  return check_length(way, far, home, other).and_then([&] {
    return check_height(way, far, other);
  });
}

void bake_way(const Object& way, Street& home, StreetId other_id, Street& other) {
  const Vec2 shift = shift_of(way, home, other);
  Way out{way.kind, way.id, way.area, other_id, way.area + shift};
  if (way.kind == ObjectClass::Alley) out.far = against_end(out.far, other);
  Way back{way.kind, way.id, out.far, way.street, way.area};

  if (way.kind == ObjectClass::Alley) {
    out.leftwards = can_turn(home, out.area, other, out.far, -1);
    out.rightwards = can_turn(home, out.area, other, out.far, 1);
    back.leftwards = can_turn(other, back.area, home, back.far, -1);
    back.rightwards = can_turn(other, back.area, home, back.far, 1);
  } else if (way.kind == ObjectClass::Gate) {
    out.leftwards = back.rightwards = way.whole(Property::Side) != 0;
    out.rightwards = back.leftwards = !out.leftwards;
  }
  home.ways.push_back(out);
  if (way.kind != ObjectClass::Drop && !way.flag(Property::OneWay)) other.ways.push_back(back);
}

bool is_overlap(const Way& way, const Street& home, const Street& other) {
  if (way.kind != ObjectClass::Gate) return false;
  const Street& ending = way.rightwards ? home : other;
  const Street& starting = way.rightwards ? other : home;
  const Fixed start = way.rightwards ? -way.shift().x : way.shift().x;
  return !ending.at_end && !starting.at_start && start >= Fixed{} &&
         ending.size.x - start <= Fixed::from_int(kLongestOverlap);
}

}  // namespace handfast
