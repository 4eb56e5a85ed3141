#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "common/authoring/findings.hpp"
#include "common/level/object.hpp"

// From the classes and properties that a designer typed to those of the class table.

namespace handfast::authoring {

// A blocker, by the name that suits a tile.
constexpr std::string_view kSolidClass = "solid";
// A tile that takes from each neighbour the edge that faces it.
constexpr std::string_view kCancelClass = "cancel";
// A line on the plan.
constexpr std::string_view kStreetClass = "street";

// A tileset, tile, layer or object that has this set to false is only for Tiled to show.
constexpr std::string_view kDrawnProperty = "drawn";

// The names of one file's objects, by their Tiled ids.
using NamesById = std::map<std::int64_t, std::string>;

std::optional<ObjectClass> find_class(std::string_view name);
void warn_of_unknown_class(std::string_view name, const Source& source, Findings& findings);

// The last value of that name, however it is spelled, or null.
const tiled::Value* find_value(std::span<const tiled::Value> values, std::string_view name);

// A value may name objects by text with commas, by reference, or by a list of either.
[[nodiscard]] Result<std::vector<std::string>> names_in(const tiled::Value& value,
                                                        const NamesById& names);

// However its name is spelled. Null if the class has no such property.
const PropertySpec* find_property(ObjectClass kind, std::string_view name);

// A bad value changes nothing.
[[nodiscard]] Result<> apply_value(Object& object, const PropertySpec& property,
                                   const tiled::Value& value, const NamesById& names);

// Sets those of the values that the object's class has. A bad one is a fault and changes nothing.
void apply_values(Object& object, std::span<const tiled::Value> values, const NamesById& names,
                  const Source& source, Findings& findings);

// As above, and warns of the values that the class does not have.
void apply_own_values(Object& object, std::span<const tiled::Value> values, const NamesById& names,
                      const Source& source, Findings& findings);

// What a stored Whole, Number or Seconds is in the designer's units.
double shown_number(const PropertySpec& property, std::int32_t stored);

}  // namespace handfast::authoring
