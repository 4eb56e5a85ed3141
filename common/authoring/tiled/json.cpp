#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/authoring/tiled/element.hpp"
#include "common/authoring/tiled/limits.hpp"

namespace handfast::tiled {
namespace {

using Json = nlohmann::json;

// Done before parsing, which would spend the memory first.
void check_extent(std::string_view text) {
  int depth = 0;
  std::size_t elements = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (in_string) {
      if (letter == '\\') ++i;
      in_string = letter != '"';
    } else if (letter == '"') {
      in_string = true;
    } else if (letter == '}' || letter == ']') {
      --depth;
    } else if (letter == '{' || letter == '[') {
      if (++depth > kMaxNesting) {
        throw Fault{0, "it is nested more than " + std::to_string(kMaxNesting) + " deep"};
      }
      if (++elements > kMaxElementsPerFile) {
        throw Fault{0, "it has more than " + std::to_string(kMaxElementsPerFile) + " elements"};
      }
    }
  }
}

// Null if it is absent.
const Json& member(const Json& json, const std::string& key) {
  static const Json absent;
  const auto found = json.find(key);
  return found == json.end() ? absent : *found;
}

const Json& list(const Json& json, const std::string& key) {
  const Json& found = member(json, key);
  if (!found.is_null() && !found.is_array()) throw Fault{0, "'" + key + "' must be a list"};
  return found;
}

std::string text_of(const Json& json) {
  if (json.is_null()) return {};
  return json.is_string() ? json.get<std::string>() : json.dump();
}

// Members of a class value are stored with no type.
std::string type_of(const Json& value) {
  if (value.is_object()) return "class";
  if (value.is_array()) return "list";
  if (value.is_boolean()) return "bool";
  return value.is_number() ? "float" : "string";
}

Element property(const std::string& name, const Json& type, const Json& value);

// From a table of values by name, as in class values and in files from before Tiled 1.2.
Element property_table(const Json& values, const Json& types) {
  Element table{"properties"};
  for (const auto& entry : values.items()) {
    table.children.push_back(property(entry.key(), member(types, entry.key()), entry.value()));
  }
  return table;
}

Element property(const std::string& name, const Json& type, const Json& value) {
  Element element{"property"};
  element.attributes = {{"name", name}, {"type", type.is_null() ? type_of(value) : text_of(type)}};
  if (value.is_object()) {
    element.children.push_back(property_table(value, {}));
  } else if (value.is_array()) {
    for (const Json& item : value) {
      element.children.push_back(item.contains("value")
                                     ? property({}, member(item, "type"), member(item, "value"))
                                     : property({}, {}, item));
      element.children.back().tag = "item";
    }
  } else {
    element.attributes["value"] = text_of(value);
  }
  return element;
}

// Plain members become attributes.
Element element_of(const std::string& tag, const Json& json) {
  if (!json.is_object()) throw Fault{0, "each " + tag + " must be a JSON object"};
  Element element{tag};
  for (const auto& entry : json.items()) {
    if (entry.value().is_structured() || entry.value().is_null() || entry.key() == "data") continue;
    element.attributes[entry.key()] = text_of(entry.value());
  }
  const Json& properties = member(json, "properties");
  if (properties.is_object()) {
    element.children.push_back(property_table(properties, member(json, "propertytypes")));
  } else if (properties.is_array()) {
    element.children.push_back({"properties"});
    for (const Json& entry : properties) {
      element.children.back().children.push_back(
          property(text_of(member(entry, "name")), member(entry, "type"), member(entry, "value")));
    }
  }
  return element;
}

Element object_of(const Json& json) {
  Element object = element_of("object", json);
  for (const char* shape : {"ellipse", "capsule", "point", "text"}) {
    const Json& marker = member(json, shape);
    if (marker == true || marker.is_object()) object.children.push_back({shape});
  }
  for (const char* shape : {"polygon", "polyline"}) {
    if (!json.contains(shape)) continue;
    std::string points;
    for (const Json& point : list(json, shape)) {
      points += text_of(member(point, "x")) + "," + text_of(member(point, "y")) + " ";
    }
    object.children.push_back({.tag = shape, .attributes = {{"points", points}}});
  }
  return object;
}

std::string cells_of(const Json& json) {
  const Json& data = member(json, "data");
  if (!data.is_array()) return text_of(data);
  std::string csv;
  for (const Json& cell : data) {
    csv += cell.is_number_unsigned() ? std::to_string(cell.get<std::uint64_t>()) : text_of(cell);
    csv += ',';
  }
  return csv;
}

Element data_of(const Json& layer) {
  Element data{.tag = "data", .text = cells_of(layer)};
  for (const char* key : {"encoding", "compression"}) {
    data.attributes[key] = text_of(member(layer, key));
  }
  for (const Json& chunk : list(layer, "chunks")) {
    data.children.push_back(element_of("chunk", chunk));
    data.children.back().text = cells_of(chunk);
  }
  return data;
}

Element layer_of(const std::string& type, const Json& json) {
  Element layer = element_of(type == "tilelayer" ? "layer" : type, json);
  layer.attributes.erase("type");
  if (layer.tag == "layer") layer.children.push_back(data_of(json));
  for (const Json& object : list(json, "objects")) layer.children.push_back(object_of(object));
  for (const Json& inner : list(json, "layers")) {
    layer.children.push_back(layer_of(text_of(member(inner, "type")), inner));
  }
  return layer;
}

Element tile_of(const Json& json) {
  Element tile = element_of("tile", json);
  if (tile.has("imagewidth")) {
    tile.children.push_back({.tag = "image",
                             .attributes = {{"width", tile.string("imagewidth")},
                                            {"height", tile.string("imageheight")}}});
  }
  if (const Json& shapes = member(json, "objectgroup"); shapes.is_object()) {
    tile.children.push_back(layer_of("objectgroup", shapes));
  }
  return tile;
}

// Before Tiled 1.2, tiles and their properties were in separate tables, by id.
Json tile_list(const Json& tileset) {
  Json tiles = member(tileset, "tiles");
  if (tiles.is_array()) return tiles;
  for (const auto& entry : member(tileset, "tileproperties").items()) {
    tiles[entry.key()]["properties"] = entry.value();
    tiles[entry.key()]["propertytypes"] = member(member(tileset, "tilepropertytypes"), entry.key());
  }
  Json listed = Json::array();
  for (const auto& entry : tiles.items()) {
    listed.push_back(entry.value());
    listed.back()["id"] = entry.key();
  }
  return listed;
}

Element tileset_of(const Json& json) {
  Element tileset = element_of("tileset", json);
  if (const Json& offset = member(json, "tileoffset"); offset.is_object()) {
    tileset.children.push_back(element_of("tileoffset", offset));
  }
  for (const Json& tile : tile_list(json)) tileset.children.push_back(tile_of(tile));
  return tileset;
}

Element root_of(const Json& json) {
  if (json.contains("layers") || member(json, "type") == "map") {
    Element map = layer_of("map", json);
    for (const Json& tileset : list(json, "tilesets")) map.children.push_back(tileset_of(tileset));
    return map;
  }
  if (json.contains("object")) {
    Element root{.tag = "template", .children = {object_of(member(json, "object"))}};
    if (json.contains("tileset")) root.children.push_back(tileset_of(member(json, "tileset")));
    return root;
  }
  return json.contains("tilewidth") ? tileset_of(json) : Element{};
}

}  // namespace

Element parse_json(std::string_view text) {
  check_extent(text);
  try {
    return root_of(Json::parse(text));
  } catch (const Json::parse_error& error) {
    const std::string_view read = text.substr(0, error.byte - 1);
    throw Fault{static_cast<int>(std::ranges::count(read, '\n')) + 1,
                "broken JSON at column " + std::to_string(read.size() - read.rfind('\n'))};
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw Fault{0, "broken JSON:" + std::string{cause.substr(cause.find(']') + 1)}};
  }
}

}  // namespace handfast::tiled
