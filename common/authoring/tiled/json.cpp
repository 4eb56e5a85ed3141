#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "common/authoring/tiled/element.hpp"
#include "common/authoring/tiled/node.hpp"
#include "common/authoring/tiled/tags.hpp"

namespace handfast::tiled {
namespace {

using Kind = Node::Kind;

constexpr auto kMeasures = std::to_array<std::string_view>(
    {"x", "y", "width", "height", "rotation", "offsetx", "offsety"});

bool is_null(const Node& json) { return json.kind == Kind::Literal && json.text == "null"; }
bool is_object(const Node& json) { return json.kind == Kind::Element; }

// Null if it is absent.
const Node& member(const Node& json, std::string_view key) {
  static const Node absent{Kind::Literal, {}, "null"};
  const Node* found = json.find(key);
  return found == nullptr ? absent : *found;
}

const std::vector<Node>& list(const Node& json, const std::string& key) {
  const Node& found = member(json, key);
  if (!is_null(found) && found.kind != Kind::List) {
    throw Fault{json.line, "'" + key + "' must be a list"};
  }
  return found.children;
}

// For a table that may be long.
std::map<std::string_view, const Node*> members_of(const Node& json) {
  std::map<std::string_view, const Node*> members;
  for (const Node& entry : json.children) members[entry.name] = &entry;
  return members;
}

std::string text_of(const Node& json) { return is_null(json) ? std::string{} : json.text; }

// Members of a class value are stored with no type.
std::string type_of(const Node& value) {
  if (is_object(value)) return "class";
  if (value.kind == Kind::List) return "list";
  if (value.kind == Kind::String || is_null(value)) return "string";
  return value.text == "true" || value.text == "false" ? "bool" : "float";
}

Element property(const std::string& name, const std::string& type, const Node& value, int line);

// From a table of values by name, as in class values and in files from before Tiled 1.2.
Element property_table(const Node& values, const Node& types) {
  const auto type_by_name = members_of(types);
  Element table{"properties", values.line};
  for (const Node& entry : values.children) {
    const auto type = type_by_name.find(entry.name);
    table.children.push_back(property(
        entry.name, type == type_by_name.end() ? "" : text_of(*type->second), entry, values.line));
  }
  return table;
}

Element typed_property(const Node& entry) {
  return property(text_of(member(entry, "name")), text_of(member(entry, "type")),
                  member(entry, "value"), entry.line);
}

Element property(const std::string& name, const std::string& type, const Node& value, int line) {
  Element element{"property", line};
  element.attributes = {{"name", name}, {"type", type.empty() ? type_of(value) : type}};
  if (is_object(value)) {
    element.children.push_back(property_table(value, {}));
  } else if (value.kind == Kind::List) {
    for (const Node& item : value.children) {
      element.children.push_back(item.find("value") != nullptr ? typed_property(item)
                                                               : property({}, {}, item, line));
      element.children.back().tag = "item";
    }
  } else {
    element.attributes["value"] = text_of(value);
  }
  return element;
}

// What XML says in an <image>, JSON says in members of its owner.
void add_image(Element& owner) {
  Element image{"image", owner.line};
  for (const auto& [attribute, key] : kImageMembers) {
    if (owner.has(key)) image.attributes.emplace(attribute, owner.string(key));
  }
  if (!image.attributes.empty()) owner.children.push_back(std::move(image));
}

// Plain members become attributes.
Element element_of(const std::string& tag, const Node& json) {
  if (!is_object(json)) throw Fault{json.line, "each " + tag + " must be a JSON object"};
  Element element{tag, json.line};
  for (const Node& entry : json.children) {
    if (!entry.is_value() || entry.name == "data") continue;
    // A script writes null for a number that went wrong, which must not be taken for 0.
    if (is_null(entry) && std::ranges::count(kMeasures, entry.name) == 0) continue;
    element.attributes[entry.name] = entry.text;
  }
  add_image(element);
  const Node& properties = member(json, "properties");
  if (is_object(properties)) {
    element.children.push_back(property_table(properties, member(json, "propertytypes")));
  } else if (properties.kind == Kind::List) {
    element.children.push_back({"properties"});
    for (const Node& entry : properties.children) {
      element.children.back().children.push_back(typed_property(entry));
    }
  }
  return element;
}

Element object_of(const Node& json) {
  Element object = element_of("object", json);
  for (const char* shape : {"ellipse", "capsule", "point", "text"}) {
    const Node& marker = member(json, shape);
    if (marker.text == "true" || is_object(marker)) object.children.push_back({shape});
  }
  for (const char* shape : {"polygon", "polyline"}) {
    if (json.find(shape) == nullptr) continue;
    std::string points;
    for (const Node& point : list(json, shape)) {
      points += text_of(member(point, "x")) + "," + text_of(member(point, "y")) + " ";
    }
    object.children.push_back({shape, json.line, {{"points", points}}});
  }
  return object;
}

std::string cells_of(const Node& json) {
  const Node& data = member(json, "data");
  std::string csv = text_of(data);
  for (const Node& cell : data.children) csv += (cell.is_value() ? cell.text : "[...]") + ",";
  return csv;
}

Element data_of(const Node& layer) {
  Element data{.tag = "data", .line = layer.line, .text = cells_of(layer)};
  for (const char* key : {"encoding", "compression"}) {
    data.attributes[key] = text_of(member(layer, key));
  }
  for (const Node& chunk : list(layer, "chunks")) {
    data.children.push_back(element_of("chunk", chunk));
    data.children.back().text = cells_of(chunk);
  }
  return data;
}

Element layer_of(const std::string& type, const Node& json) {
  Element layer = element_of(type == "tilelayer" ? "layer" : type, json);
  layer.attributes.erase("type");
  if (layer.tag == "layer") layer.children.push_back(data_of(json));
  for (const Node& object : list(json, "objects")) layer.children.push_back(object_of(object));
  for (const Node& inner : list(json, "layers")) {
    layer.children.push_back(layer_of(text_of(member(inner, "type")), inner));
  }
  return layer;
}

Element tile_of(const Node& json) {
  Element tile = element_of("tile", json);
  if (const Node& shapes = member(json, "objectgroup"); is_object(shapes)) {
    tile.children.push_back(layer_of("objectgroup", shapes));
  }
  return tile;
}

// Before Tiled 1.2, tiles and their properties were in separate tables, by id.
void add_tabled_tiles(Element& tileset, const Node& json) {
  std::map<std::string_view, Element> tiles;
  for (const Node& entry : member(json, "tiles").children) tiles[entry.name] = tile_of(entry);
  const auto types = members_of(member(json, "tilepropertytypes"));
  const Node untyped;
  for (const auto& [id, values] : members_of(member(json, "tileproperties"))) {
    const auto typed = types.find(id);
    tiles[id].children.push_back(
        property_table(*values, typed == types.end() ? untyped : *typed->second));
  }
  for (auto& [id, tile] : tiles) {
    tile.tag = "tile";
    tile.attributes["id"] = id;
    tileset.children.push_back(std::move(tile));
  }
}

Element tileset_of(const Node& json) {
  Element tileset = element_of("tileset", json);
  if (const Node& offset = member(json, "tileoffset"); is_object(offset)) {
    tileset.children.push_back(element_of("tileoffset", offset));
  }
  if (const Node& tiles = member(json, "tiles"); tiles.kind == Kind::List) {
    for (const Node& tile : tiles.children) tileset.children.push_back(tile_of(tile));
  } else {
    add_tabled_tiles(tileset, json);
  }
  return tileset;
}

}  // namespace

Element parse_json(std::string_view text) {
  const Node json = parse_json_nodes(text);
  if (json.find("layers") != nullptr || json.value("type") == "map") {
    Element map = layer_of("map", json);
    for (const Node& tileset : list(json, "tilesets")) map.children.push_back(tileset_of(tileset));
    return map;
  }
  if (const Node& object = member(json, "object"); is_object(object)) {
    Element root{.tag = "template", .line = json.line, .children = {object_of(object)}};
    if (const Node* tileset = json.find("tileset")) root.children.push_back(tileset_of(*tileset));
    return root;
  }
  return json.find("tilewidth") != nullptr ? tileset_of(json) : Element{};
}

}  // namespace handfast::tiled
