#include "common/authoring/edit/translate.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "common/authoring/edit/written.hpp"
#include "common/authoring/text.hpp"
#include "common/authoring/tiled/document.hpp"
#include "common/authoring/tiled/tags.hpp"

namespace handfast::edit {
namespace {

using tiled::kImageMembers;
using tiled::Node;
using tiled::Syntax;
using Kind = Node::Kind;

// XML writes every attribute as text, where JSON has types.
constexpr auto kNumbers = std::to_array<std::string_view>(
    {"id", "gid", "x", "y", "width", "height", "rotation", "opacity", "offsetx", "offsety",
     "parallaxx", "parallaxy", "pixelsize"});
constexpr auto kFlags =
    std::to_array<std::string_view>({"visible", "locked", "repeatx", "repeaty", "wrap", "bold",
                                     "italic", "underline", "strikeout", "kerning"});
constexpr auto kMarkers = std::to_array<std::string_view>({"point", "ellipse", "capsule"});

bool is_among(const auto& names, std::string_view name) {
  return std::ranges::count(names, name) > 0;
}

std::string words_in(const Node& element) {
  std::string words;
  for (const Node& child : element.children) {
    if (child.kind == Kind::Text || child.kind == Kind::CData) words += child.text;
  }
  return words;
}

Node json_flag(std::string_view name, std::string_view text) {
  return {Kind::Literal, std::string{name},
          authoring::parse_flag(text).value_or(false) ? "true" : "false"};
}

Node json_number(std::string_view name, std::string_view text) {
  return {Kind::Literal, std::string{name}, exact_text(authoring::parse_number(text).value_or(0))};
}

Node json_property(const Node& property);

Node json_value(std::string_view name, const Node& property) {
  const std::string_view type = property.value("type");
  const std::string text = words_in(property) + std::string{property.value("value")};
  if (type == "bool") return json_flag(name, text);
  if (type == "int" || type == "float" || type == "object") return json_number(name, text);
  if (type != "class" && type != "list") return {Kind::String, std::string{name}, text};
  Node value{type == "list" ? Kind::List : Kind::Element, std::string{name}};
  const Node* members = property.find("properties");
  for (const Node& member : (members != nullptr ? *members : property).children) {
    if (member.kind != Kind::Element) continue;
    value.children.push_back(type == "list" ? json_property(member)
                                            : json_value(member.value("name"), member));
  }
  return value;
}

Node json_property(const Node& property) {
  Node entry;
  entry.set("type", "string");
  for (const Node& child : property.children) {
    if (child.is_value() && child.name != "value") entry.set(child.name, child.text);
  }
  entry.children.push_back(json_value("value", property));
  return entry;
}

Node json_points(const Node& outline) {
  Node list{Kind::List, outline.name};
  const auto numbers = authoring::split(outline.value("points"), ", \t\r\n");
  for (std::size_t i = 1; i < numbers.size(); i += 2) {
    list.add({}).children = {json_number("x", numbers[i - 1]), json_number("y", numbers[i])};
  }
  return list;
}

void add_as_json(Node& json, const Node& xml);

void add_element_as_json(Node& json, const Node& element) {
  if (is_among(kMarkers, element.name)) {
    json.set(element.name, "true", Kind::Literal);
  } else if (element.name == "polygon" || element.name == "polyline") {
    json.children.push_back(json_points(element));
  } else if (element.name == "text") {
    Node& text = json.add("text");
    add_as_json(text, element);
    text.set("text", words_in(element));
  } else if (element.name == "image") {
    for (const auto& [attribute, member] : kImageMembers) {
      const std::string_view text = element.value(attribute);
      if (text.empty()) continue;
      json.set(member, text, is_among(kNumbers, attribute) ? Kind::Literal : Kind::String);
    }
  } else if (element.name == "properties") {
    Node& all = json.add("properties", Kind::List);
    for (const Node& property : element.children) {
      if (property.kind == Kind::Element) all.children.push_back(json_property(property));
    }
  }
}

void add_as_json(Node& json, const Node& xml) {
  for (const Node& child : xml.children) {
    if (child.kind == Kind::Element) add_element_as_json(json, child);
    if (!child.is_value()) continue;
    erase(json, child.name);
    if (is_among(kNumbers, child.name)) {
      json.children.push_back(json_number(child.name, child.text));
    } else if (is_among(kFlags, child.name)) {
      json.children.push_back(json_flag(child.name, child.text));
    } else {
      json.set(child.name, child.text);
    }
  }
}

// A member of a class, or of an old table, is written with no type.
Node typed(const Node& value) {
  Node entry{.children = {value}};
  entry.children.front().name = "value";
  entry.set("name", value.name);
  const bool is_flag = value.text == "true" || value.text == "false";
  if (value.kind == Kind::Literal) entry.set("type", is_flag ? "bool" : "float");
  if (!value.is_value()) entry.set("type", value.kind == Kind::List ? "list" : "class");
  return entry;
}

Node xml_properties(const Node& all);

Node xml_property(std::string_view tag, const Node& entry) {
  Node property{Kind::Element, std::string{tag}};
  for (const Node& member : entry.children) {
    if (member.is_value()) {
      if (member.name != "name" || !member.text.empty()) property.set(member.name, member.text);
    } else if (member.kind == Kind::Element) {
      property.children.push_back(xml_properties(member));
    } else {
      for (const Node& item : member.children) {
        property.children.push_back(
            xml_property("item", item.find("value") != nullptr ? item : typed(item)));
      }
    }
  }
  return property;
}

Node xml_properties(const Node& all) {
  Node properties{Kind::Element, "properties"};
  for (const Node& entry : all.children) {
    properties.children.push_back(
        xml_property("property", all.kind == Kind::List ? entry : typed(entry)));
  }
  return properties;
}

void add_as_xml(Node& xml, const Node& json) {
  Node image{Kind::Element, "image"};
  for (const Node& member : json.children) {
    const auto of_image = std::ranges::find(kImageMembers, member.name,
                                            &std::pair<std::string_view, std::string_view>::second);
    if (of_image != kImageMembers.end()) {
      image.set(of_image->first, member.text);
    } else if (is_among(kMarkers, member.name)) {
      if (member.text == "true") xml.add(member.name);
    } else if (is_among(kFlags, member.name)) {
      xml.set(member.name, member.text == "true" ? "1" : "0");
    } else if (member.name == "text" && member.is_value()) {
      xml.add({}, Kind::Text).text = member.text;
    } else if (member.is_value()) {
      xml.set(member.name, member.text);
    } else if (member.name == "properties") {
      xml.children.insert(xml.children.begin(), xml_properties(member));
    } else if (member.name == "text") {
      add_as_xml(xml.add("text"), member);
    } else if (member.name == "polygon" || member.name == "polyline") {
      std::string points;
      for (const Node& point : member.children) {
        points.append(point.value("x")).append(",").append(point.value("y")).append(" ");
      }
      xml.add(member.name).set("points", trimmed(points));
    }
  }
  if (!image.children.empty()) xml.children.push_back(std::move(image));
}

}  // namespace

Node object_in(Syntax syntax, const Node& object) {
  Node translated{Kind::Element, syntax == Syntax::Json ? "" : "object"};
  (syntax == Syntax::Json ? add_as_json : add_as_xml)(translated, object);
  return translated;
}

Node layer_in(Syntax syntax, const Node& layer) {
  const bool to_json = syntax == Syntax::Json;
  Node translated = new_layer(syntax, layer_tag(layer, to_json ? Syntax::Xml : Syntax::Json), {});
  (to_json ? add_as_json : add_as_xml)(translated, layer);
  if (!to_json) {
    for (const char* member : {"type", "encoding", "compression"}) erase(translated, member);
  }
  return translated;
}

}  // namespace handfast::edit
