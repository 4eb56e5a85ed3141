#include "common/authoring/reports.hpp"

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "common/authoring/settings.hpp"
#include "common/authoring/text.hpp"
#include "common/authoring/tiles.hpp"

namespace handfast::authoring {
namespace {

using Json = nlohmann::json;
using tiled::ValueType;

std::string printed(const Json& document) {
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json number(double value) {
  constexpr double kLargestExactWhole = 0x1p53;
  if (value != std::floor(value) || std::abs(value) > kLargestExactWhole) return value;
  return static_cast<std::int64_t>(value);
}

Json summary_of(const std::vector<tiled::Value>& values);

Json summary_of(const tiled::Value& value) {
  switch (value.type) {
    case ValueType::Text: return value.text;
    case ValueType::Number:
    case ValueType::Reference: return number(parse_number(value.text).value_or(0));
    case ValueType::Flag: return parse_flag(value.text).value_or(false);
    case ValueType::Class: return summary_of(value.members);
    case ValueType::List: break;
  }
  Json items = Json::array();
  for (const tiled::Value& item : value.members) items.push_back(summary_of(item));
  return items;
}

Json summary_of(const std::vector<tiled::Value>& values) {
  Json table = Json::object();
  for (const tiled::Value& value : values) table[value.name] = summary_of(value);
  return table;
}

Json summary_of(const tiled::Object& object) {
  // In the order of tiled::Shape.
  constexpr std::array kShapes{"rectangle", "ellipse",  "capsule", "point",
                               "polygon",   "polyline", "text",    "tile"};
  return {{"id", object.id},
          {"name", object.name},
          {"class", object.class_name},
          {"shape", kShapes.at(static_cast<std::size_t>(object.shape))},
          {"x", number(object.position.x)},
          {"y", number(object.position.y)},
          {"width", number(object.size.x)},
          {"height", number(object.size.y)},
          {"properties", summary_of(object.properties)}};
}

Json summary_of(const tiled::Layer& layer) {
  std::uint32_t tiles = 0;
  std::uint32_t flipped = 0;
  std::uint32_t checksum = 0;
  layer.for_each_cell([&](std::uint32_t x, std::uint32_t y, std::uint32_t cell) {
    ++tiles;
    if (cell > tiled::kGidBits) ++flipped;
    checksum += (cell & tiled::kGidBits) * (1 + 31 * x + 17 * y);
  });
  return {{"name", layer.name}, {"tiles", tiles}, {"flipped", flipped}, {"checksum", checksum}};
}

Json member(std::string_view name, const char* type, Json value) {
  return {{"name", name}, {"type", type}, {"value", std::move(value)}};
}

Json member_for(const PropertySpec& property) {
  switch (property.type) {
    case PropertyType::Flag: return member(property.name, "bool", property.fallback != 0);
    case PropertyType::Whole: return member(property.name, "int", property.fallback);
    case PropertyType::Number:
    case PropertyType::Seconds:
      return member(property.name, "float", number(shown_number(property, property.fallback)));
    case PropertyType::Wires:
    case PropertyType::Text:
    case PropertyType::Numbers: return member(property.name, "string", "");
    case PropertyType::File: return member(property.name, "file", "");
    case PropertyType::Choice: break;
  }
  Json choice = member(property.name, "string", property.choices.at(property.fallback));
  choice["propertyType"] = property.name;
  return choice;
}

Json members_for(const ClassSpec& spec) {
  Json members = Json::array();
  for (const PropertySpec& property : spec.properties) members.push_back(member_for(property));
  return members;
}

Json class_type(std::string_view name, const char* colour, std::vector<std::string> uses,
                Json members) {
  return {{"name", name},     {"type", "class"},          {"color", colour},
          {"drawFill", true}, {"useAs", std::move(uses)}, {"members", std::move(members)}};
}

Json class_type(const ClassSpec& spec) {
  if (spec.geometry == Geometry::Terrain) {
    return class_type(spec.name, "#ff7a5cbc", {"object", "tile", "layer"}, members_for(spec));
  }
  return class_type(spec.name, spec.is_switch ? "#ffffa51f" : "#ff3cf0d4", {"object", "tile"},
                    members_for(spec));
}

}  // namespace

std::string map_summary(const tiled::Map& map) {
  Json summary{{"width", map.width},
               {"height", map.height},
               {"tile_width", number(map.tile_size.x)},
               {"tile_height", number(map.tile_size.y)},
               {"infinite", map.infinite}};
  summary["tilesets"] = summary["tile_layers"] = summary["objects"] = Json::array();
  for (const tiled::TilesetUse& use : map.tilesets) {
    summary["tilesets"].push_back({{"name", use.tileset->name}, {"first_gid", use.first_gid}});
  }
  for (const tiled::Layer* layer : map.all_layers()) {
    if (layer->holds_tiles) summary["tile_layers"].push_back(summary_of(*layer));
    for (const tiled::Object& object : layer->objects) {
      summary["objects"].push_back(summary_of(object));
    }
  }
  return printed(summary);
}

std::string tiled_project() {
  constexpr const char* kPlain = "#ffa0a0a4";
  Json types = Json::array();
  const auto add = [&](Json type) {
    type["id"] = types.size() + 1;
    types.push_back(std::move(type));
  };
  add(class_type(
      kStreetClass, kPlain, {"object"},
      {member("height", "float", 0), member("map", "file", ""), member("next", "object", 0)}));
  add(class_type(kSolidClass, kPlain, {"tile", "layer"},
                 members_for(spec_of(ObjectClass::Blocker))));
  add(class_type(kCancelClass, kPlain, {"tile"}, Json::array()));
  add(class_type(kSceneryClass, kPlain, {"layer"}, Json::array()));
  std::set<std::string_view> enums;
  for (const ClassSpec& spec : object_classes()) {
    add(class_type(spec));
    for (const PropertySpec& property : spec.properties) {
      if (property.type != PropertyType::Choice || !enums.insert(property.name).second) continue;
      add({{"name", property.name},
           {"type", "enum"},
           {"storageType", "string"},
           {"values", property.choices},
           {"valuesAsFlags", false}});
    }
  }
  return printed({{"folders", Json::array({"."})}, {"propertyTypes", types}});
}

}  // namespace handfast::authoring
