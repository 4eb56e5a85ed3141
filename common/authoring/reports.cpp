#include "common/authoring/reports.hpp"

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "common/authoring/text.hpp"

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

}  // namespace handfast::authoring
