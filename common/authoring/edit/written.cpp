#include "common/authoring/edit/written.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <system_error>
#include <utility>

#include "common/authoring/text.hpp"
#include "common/authoring/tiled/tags.hpp"

namespace handfast::edit {
namespace {

namespace fs = std::filesystem;
using authoring::name_key;
using tiled::Node;
using tiled::Syntax;
using Kind = Node::Kind;

template <typename AnyNode>
void gather_layers(AnyNode& owner, Syntax syntax, std::vector<AnyNode*>& all) {
  AnyNode* list = syntax == Syntax::Json ? owner.find("layers") : &owner;
  if (list == nullptr) return;
  for (AnyNode& child : list->children) {
    if (!is_layer(child, syntax)) continue;
    all.push_back(&child);
    gather_layers(child, syntax, all);
  }
}

// Before Tiled 1.2, JSON had a table of values by name.
bool is_property(const Node& entry, const std::string& key) {
  const bool is_listed = entry.kind == Kind::Element && entry.find("name") != nullptr;
  return name_key(is_listed ? entry.value("name") : entry.name) == key;
}

double rounded(double pixels) {
  constexpr double kParts = 10'000;
  return std::round(pixels * kParts) / kParts + 0.0;  // the sum turns -0 into 0
}

void forget_lines(tiled::Element& element) {
  element.line = 0;
  for (tiled::Element& child : element.children) forget_lines(child);
}

}  // namespace

void erase(Node& node, std::string_view name) {
  std::erase_if(node.children, [&](const Node& child) { return child.name == name; });
}

std::vector<Node*> layer_nodes(Node& owner, Syntax syntax) {
  std::vector<Node*> all;
  gather_layers(owner, syntax, all);
  return all;
}

std::vector<const Node*> layer_nodes(const Node& owner, Syntax syntax) {
  std::vector<const Node*> all;
  gather_layers(owner, syntax, all);
  return all;
}

std::string_view layer_tag(const Node& layer, Syntax syntax) {
  if (syntax == Syntax::Xml) return layer.name;
  return layer.value("type") == "tilelayer" ? "layer" : layer.value("type");
}

bool is_layer(const Node& node, Syntax syntax) {
  return node.kind == Kind::Element &&
         std::ranges::count(tiled::kLayerTags, layer_tag(node, syntax)) > 0;
}

Node& list_in(Node& owner, Syntax syntax, std::string_view list) {
  if (syntax == Syntax::Xml) return owner;
  if (Node* found = owner.find(list); found != nullptr && found->kind == Kind::List) return *found;
  erase(owner, list);
  return owner.add(list, Kind::List);
}

Node new_object(Syntax syntax, std::string_view class_name, std::string_view name) {
  const bool in_json = syntax == Syntax::Json;
  Node object{Kind::Element, in_json ? "" : "object"};
  if (in_json || !name.empty()) object.set("name", name);
  if (in_json || !class_name.empty()) object.set("type", class_name);
  if (in_json) {
    for (const char* measure : {"width", "height", "rotation"}) object.set(measure, 0);
    object.set("visible", "true", Kind::Literal);
  }
  return object;
}

Node new_layer(Syntax syntax, std::string_view tag, std::string_view name) {
  Node layer{Kind::Element, syntax == Syntax::Json ? "" : std::string{tag}};
  layer.set("name", name);
  if (syntax == Syntax::Json) {
    layer.set("type", tag == "layer" ? "tilelayer" : tag);
    layer.set("x", 0);
    layer.set("y", 0);
    layer.set("opacity", 1);
    layer.set("visible", "true", Kind::Literal);
    if (tag == "objectgroup") layer.add("objects", Kind::List);
  }
  return layer;
}

// A template is the least file that holds an object.
tiled::Element element_of(const Node& object, Syntax syntax) {
  Node holder{Kind::Element, "template", {}, {object}};
  holder.children.front().name = "object";
  tiled::Element root = syntax == Syntax::Json
                            ? tiled::parse_json(tiled::json_text(holder))
                            : tiled::parse_xml(tiled::xml_text({.children = {std::move(holder)}}));
  forget_lines(root);
  return std::move(root.children.front());
}

bool has_property(const Node& owner, std::string_view name) {
  const Node* all = owner.find("properties");
  const std::string key = name_key(name);
  return all != nullptr && std::ranges::any_of(all->children, [&](const Node& each) {
           return is_property(each, key);
         });
}

void erase_property(Node& owner, std::string_view name) {
  const std::string key = name_key(name);
  for (Node& all : owner.children) {
    if (all.name != "properties" && all.name != "propertytypes") continue;
    std::erase_if(all.children, [&](const Node& each) { return is_property(each, key); });
  }
  std::erase_if(owner.children,
                [](const Node& all) { return all.name == "properties" && all.children.empty(); });
}

void set_pixels(Node& node, std::string_view name, double pixels) {
  node.set(name, rounded(pixels));
}

void shift_layer(Node& layer, Point by) {
  const auto shift = [&](std::string_view offset, std::string_view old_name, double pixels) {
    const std::string_view now = layer.value(layer.find(offset) != nullptr ? offset : old_name);
    set_pixels(layer, offset, authoring::parse_number(now).value_or(0) + pixels);
  };
  shift("offsetx", "x", by.x);
  shift("offsety", "y", by.y);
}

void set_shape(Node& object, Syntax syntax, Shape shape, const std::vector<Point>& points) {
  if (shape != Shape::Tile) erase(object, "gid");
  for (const auto& [tag, tagged] : tiled::kShapeTags) {
    if (tagged == Shape::Text && shape == tagged) continue;
    erase(object, tag);
    if (tagged != shape) continue;
    const bool has_points = shape == Shape::Polygon || shape == Shape::Polyline;
    if (syntax == Syntax::Json && !has_points) {
      object.set(tag, "true", Kind::Literal);
      continue;
    }
    Node& outline = object.add(tag, syntax == Syntax::Json ? Kind::List : Kind::Element);
    std::string listed;
    for (const Point point : points) {
      if (syntax == Syntax::Json) {
        Node& corner = outline.add({});
        set_pixels(corner, "x", point.x);
        set_pixels(corner, "y", point.y);
      } else {
        listed += (listed.empty() ? "" : " ") + exact_text(rounded(point.x)) + "," +
                  exact_text(rounded(point.y));
      }
    }
    if (!listed.empty()) outline.set("points", listed);
  }
}

std::string exact_text(double number) {
  Node holder;
  holder.set("number", number + 0.0);
  return std::move(holder.children.front().text);
}

fs::path in_full(const fs::path& path) {
  std::error_code ignored;
  return fs::absolute(path, ignored).lexically_normal();
}

// The loader follows ".." by name. The path through the real folders is used if it is the shorter,
// and leads to the same file.
std::string path_from(const fs::path& folder, const fs::path& file) {
  std::error_code ignored;
  const fs::path named = in_full(file).lexically_relative(in_full(folder));
  const fs::path real = fs::relative(file, folder, ignored);
  const bool is_better = !real.empty() && real.native().size() < named.native().size() &&
                         fs::equivalent((folder / real).lexically_normal(), file, ignored);
  return (is_better ? real : named).generic_string();
}

void rebase_paths(Node& node, const fs::path& from, const fs::path& to) {
  if (from.parent_path() == to.parent_path()) return;
  const bool is_file_property = node.value("type") == "file" && node.find("value") != nullptr;
  for (Node& child : node.children) {
    rebase_paths(child, from, to);
    const bool is_path = child.name == "template" || child.name == "source" ||
                         child.name == "image" || (is_file_property && child.name == "value");
    if (!is_path || child.kind != Kind::String || child.text.empty()) continue;
    child.text = path_from(to.parent_path(), tiled::resolve_path(from, child.text));
  }
}

void renumber_references(Node& node, const std::function<std::int64_t(std::int64_t)>& renumber) {
  for (Node& child : node.children) renumber_references(child, renumber);
  const auto id = authoring::parse_number(node.value("value"));
  if (node.value("type") != "object" || !id || *id <= 0 || *id > INT32_MAX) return;
  node.set("value", static_cast<double>(renumber(static_cast<std::int64_t>(*id))));
}

}  // namespace handfast::edit
