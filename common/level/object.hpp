#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <optional>
#include "common/base/time.hpp"
#include "common/level/classes.hpp"
#include "common/level/ids.hpp"
#include "common/math/rope.hpp"

namespace handfast {

struct Wire {
  Property port = Property::WiredTo;
  std::string source_name;
  EntityId source = kNoEntity;  // set by World::assemble
};

struct TextValue {
  Property key{};
  std::string text;
};

struct ListValue {
  Property key{};
  std::vector<Fixed> numbers;
};

// A siding as its platform has it: moved, if need be, to begin exactly on the platform's track.
struct Branch {
  EntityId siding = kNoEntity;
  std::uint32_t junction = 0;  // the index of that point of the track
  std::vector<Vec2> points;
  Fixed spacing;
};

// A thing that a designer placed. Its class's row in object_classes() says what its values mean.
struct Object {
  std::string name;  // unique in its world
  ObjectClass kind = ObjectClass::Marker;
  Box area;  // for a span or a track, the bounds of its points
  // A track's points lie `spacing` apart along its curve. A loop ends with its first point again.
  std::vector<Vec2> points;
  Fixed spacing;
  std::array<std::int32_t, kPropertyCount> values{};
  std::vector<Wire> wires;
  std::vector<TextValue> texts;  // these two hold only what is not empty
  std::vector<ListValue> lists;

  // Set by World::assemble.
  EntityId id = kNoEntity;
  StreetId street = 0;
  std::vector<EntityId> listeners;  // the objects that have a wire from it
  // A district's or a section's checkpoint, or a siding's platform.
  EntityId subject = kNoEntity;
  // For a checkpoint, a keepsake or a district: the one of World::districts() that it is in.
  EntityId district = kNoEntity;
  std::optional<Branch> branch;  // a platform's
  std::optional<Rope> resting;   // a bridge's shape with nothing on it

  [[nodiscard]] std::int32_t whole(Property key) const {
    return values[static_cast<std::size_t>(key)];
  }
  [[nodiscard]] bool flag(Property key) const { return whole(key) != 0; }
  [[nodiscard]] Fixed number(Property key) const { return Fixed::from_raw(whole(key)); }
  [[nodiscard]] Ticks ticks(Property key) const { return static_cast<Ticks>(whole(key)); }
  template <typename Choice>
  [[nodiscard]] Choice choice(Property key) const {
    return static_cast<Choice>(whole(key));
  }
  [[nodiscard]] std::string_view text(Property key) const;
  [[nodiscard]] std::span<const Fixed> numbers(Property key) const;
  [[nodiscard]] Place place() const { return {street, area.foot()}; }

  void set(Property key, std::int32_t value) { values[static_cast<std::size_t>(key)] = value; }
  void set_text(Property key, std::string text);
  void set_numbers(Property key, std::vector<Fixed> numbers);
};

// An object with its class's default values.
Object make_object(ObjectClass kind, std::string name, Box area);

}  // namespace handfast
