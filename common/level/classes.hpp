#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "common/base/result.hpp"

// The one table of what a map may hold. The Tiled loader, the pack's checks and the Tiled project
// all read it. Packs store the numbers of both enums: only ever add to their ends.

namespace handfast {

struct Object;

enum class ObjectClass : std::uint8_t {
  Checkpoint,
  Marker,
  Lamp,
  Crate,
  Blocker,
  Barricade,
  Hazard,
  Ladder,
  Post,
  Platform,
  Door,
  Plate,
  Lever,
  Winch,
  Timer,
  Tree,
  Bridge,

  // Ways between streets.
  Alley,
  Gate,
  Drop,

  // What is kept.
  Flag,

  // Potions and shots.
  Masonry,
  Target,
  Thicket,
  DamageEffect,

  // Enemies.
  Enemy,
  Ally,

  // The picture and the sound.
  Dark,
  Lantern,
  District,
  // The story.
  Trigger,
  Line,
  Hint,
  Keepsake,
  Figure,
  Ending,
  Section,
  // The city's works.
  ShiftingWall,
  LanternStand,
  LightLedge,
  Kerb,
  Siding,
};
constexpr std::size_t kObjectClassCount = static_cast<std::size_t>(ObjectClass::Siding) + 1;

enum class Property : std::uint8_t {
  Global,
  Start,
  Open,
  Heavy,
  Shape,
  SolidTop,
  SolidRight,
  SolidBottom,
  SolidLeft,
  Material,
  Rough,
  Acts,
  Damage,
  Width,
  Height,
  Speed,
  OneWay,
  SlideX,
  SlideY,
  Seconds,
  WiredTo,
  NeedsAll,
  Inverted,
  Weight,
  Side,
  Hang,
  Segments,
  CutBy,

  // Ways between streets.
  To,
  At,

  // What is kept.
  Raises,

  // Potions and shots.
  Pieces,
  Fragile,
  Total,
  InnerRadius,
  OuterRadius,
  InnerMultiplier,
  OuterMultiplier,
  Curve,
  LinearKeys,

  // Enemies.
  Breed,
  Health,
  Beat,
  HitShape,
  SplitColumns,
  SplitRows,
  SplitBoxes,
  PartResponses,

  // The picture and the sound.
  DistrictStyle,
  DistrictSeed,
  Hall,
  Flooded,
  Music,
  // The story.
  Who,
  Once,
  Wording,
  Speaker,
  Delay,
  Audience,
  Until,
  Title,
  Subject,  // the name of another object; see Object::subject
  Order,
  Reach,
  Lead,
  Fades,
  Solo,
  // The city's works.
  Pause,
  Takes,
  Lanterns,
  WorkedBy,
  Stretch,
};
constexpr std::size_t kPropertyCount = static_cast<std::size_t>(Property::Stretch) + 1;

// Each is in the order of its property's choices.
enum class Who : std::uint8_t { Either, Both, Alchemist, Striker, HandInHand };
enum class Audience : std::uint8_t { Both, Alchemist, Striker };
enum class WorkedBy : std::uint8_t { Hand, Crate, Either };

// How a designer's value is stored.
enum class PropertyType : std::uint8_t {
  Flag,     // 0 or 1
  Whole,    // as it is
  Number,   // Fixed::raw
  Seconds,  // ticks
  Choice,   // an index into PropertySpec::choices
  Wires,    // names of other objects, in Object::wires
  Text,     // in Object::texts
  File,     // as Text: the name of one of the world's images or tunes
  Numbers,  // a list, in Object::lists; PropertySpec's range is that of each
};

// Whether it has a place in Object::values.
constexpr bool is_single_number(PropertyType type) { return type < PropertyType::Wires; }

// What an object's outline in Tiled means.
enum class Geometry : std::uint8_t {
  Spot,     // the middle of its bottom edge: Object::area.foot()
  Area,     // a rectangle that has a size
  Span,     // two points, the left one first, in Object::points
  Track,    // a spline through its nodes, baked to evenly spaced Object::points
  Terrain,  // compiled to Blocks; it leaves no Object
};

struct PropertySpec {
  Property key{};
  std::string_view name;
  PropertyType type{};
  std::int32_t fallback = 0;  // these three are stored values
  std::int32_t least = 0;
  std::int32_t most = 0;
  std::vector<std::string_view> choices;
  std::string_view help;
};

struct ClassSpec {
  ObjectClass kind{};
  std::string_view name;
  Geometry geometry{};
  bool is_switch = false;  // a wire may start here
  std::string_view help;
  std::vector<PropertySpec> properties;
  Result<> (*check)(const Object&) = nullptr;  // for what the ranges cannot say
};

// In the order of ObjectClass.
std::span<const ClassSpec> object_classes();
const ClassSpec& spec_of(ObjectClass kind);

}  // namespace handfast
