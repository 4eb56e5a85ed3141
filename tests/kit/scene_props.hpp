#pragma once

#include <string>
#include <utility>

#include "common/level/object.hpp"

namespace handfast {

// Builds an object for a scene, in tiles: Prop::at(ObjectClass::Lever, "lever", 3, 5).
class Prop {
 public:
  static Prop at(ObjectClass kind, std::string name, double x, double y);
  static Prop in(ObjectClass kind, std::string name, Box area);
  // Its top goes straight from one point to the other, and back.
  static Prop platform(std::string name, Vec2 from, Vec2 to);
  // Likewise, for any class that has a track.
  static Prop along(ObjectClass kind, std::string name, Vec2 from, Vec2 to);
  static Prop bridge(std::string name, Vec2 left, Vec2 right);

  Prop&& with(Property key, std::int32_t value = 1) &&;
  Prop&& with(Property key, Fixed value) && { return std::move(*this).with(key, value.raw); }
  Prop&& with_text(Property key, std::string text) &&;
  Prop&& wired(std::string source, Property port = Property::WiredTo) &&;

  operator Object() const { return object_; }  // NOLINT(google-explicit-constructor): for lists

 private:
  explicit Prop(Object object) : object_{std::move(object)} {}

  Object object_;
};

constexpr Vec2 point(double x, double y) { return {Fixed::nearest(x), Fixed::nearest(y)}; }
constexpr Box rectangle(double left, double top, double width, double height) {
  return {point(left, top), point(left + width, top + height)};
}

}  // namespace handfast
