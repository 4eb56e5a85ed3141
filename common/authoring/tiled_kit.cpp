#include "common/authoring/tiled_kit.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "common/authoring/class_reference.hpp"
#include "common/authoring/settings.hpp"
#include "common/authoring/text.hpp"
#include "common/authoring/tiled/document.hpp"
#include "common/authoring/tiles.hpp"

namespace handfast::authoring {
namespace {

using tiled::CustomProperty;
using tiled::Node;
using Kind = Node::Kind;

constexpr double kTilePixels = 32;

// Classes may give one name to different choices, and Tiled knows an enum only by its name. The
// first list of choices takes the property's name, and any other has its class's before that.
class Enums {
 public:
  explicit Enums(std::span<const ClassSpec> classes) {
    for (const ClassSpec& spec : classes) {
      for (const PropertySpec& property : spec.properties) {
        if (property.type != PropertyType::Choice || !name_of(property).empty()) continue;
        std::string name{property.name};
        const auto clashes = [&](const Entry& other) { return other.name == name; };
        // Classes and enums share one namespace there.
        if (find_class(name) || std::ranges::any_of(all_, clashes)) {
          name = std::string{spec.name} + "_" + name;
        }
        all_.push_back({std::move(name), &property});
      }
    }
  }

  struct Entry {
    std::string name;
    const PropertySpec* property = nullptr;
  };

  [[nodiscard]] std::span<const Entry> all() const { return all_; }

  [[nodiscard]] std::string_view name_of(const PropertySpec& property) const {
    const auto found = std::ranges::find_if(all_, [&](const Entry& entry) {
      return entry.property->name == property.name && entry.property->choices == property.choices;
    });
    return found == all_.end() ? std::string_view{} : found->name;
  }

 private:
  std::vector<Entry> all_;
};

// With the fewest decimals that are stored as the same value.
std::string default_text(const PropertySpec& property) {
  const double exact = shown_number(property, property.fallback);
  double rounded = std::round(exact);
  for (double parts = 10; std::abs(rounded - exact) >= shown_number(property, 1) / 2; parts *= 10) {
    rounded = std::round(exact * parts) / parts;
  }
  return number_text(rounded);
}

CustomProperty default_of(const PropertySpec& property, const Enums& enums) {
  switch (property.type) {
    case PropertyType::Flag:
      return {property.name, "bool", property.fallback != 0 ? "true" : "false"};
    case PropertyType::Whole: return {property.name, "int", std::to_string(property.fallback)};
    case PropertyType::Number:
    case PropertyType::Seconds: return {property.name, "float", default_text(property)};
    case PropertyType::Wires:
    case PropertyType::Text:
    case PropertyType::Numbers: return {property.name, "string"};
    case PropertyType::File: return {property.name, "file"};
    case PropertyType::Choice: break;
  }
  return {property.name, "string", std::string{property.choices.at(property.fallback)},
          enums.name_of(property)};
}

std::vector<CustomProperty> defaults_of(const ClassSpec& spec, const Enums& enums) {
  std::vector<CustomProperty> defaults;
  defaults.reserve(spec.properties.size());
  for (const PropertySpec& property : spec.properties)
    defaults.push_back(default_of(property, enums));
  return defaults;
}

std::vector<CustomProperty> street_defaults() {
  return {{"height", "float", "0"}, {"map", "file"}, {"next", "object", "0"}};
}

void add_words(Node& owner, std::string_view name, std::span<const std::string_view> words) {
  Node& list = owner.add(name, Kind::List);
  for (const std::string_view word : words) list.add({}, Kind::String).text = word;
}

Node& add_type(Node& types, std::string_view name, std::string_view kind) {
  const auto id = static_cast<double>(types.children.size() + 1);
  Node& type = types.add({});
  type.set("name", name);
  type.set("id", id);
  type.set("type", kind);
  return type;
}

void add_class(Node& types, std::string_view name, std::string_view colour,
               const std::vector<std::string_view>& uses,
               const std::vector<CustomProperty>& defaults) {
  Node& type = add_type(types, name, "class");
  type.set("color", colour);
  type.set("drawFill", "true", Kind::Literal);
  add_words(type, "useAs", uses);
  Node& members = type.add("members", Kind::List);
  for (const CustomProperty& property : defaults) {
    Node& member = members.add({});
    member.set("name", property.name);
    member.set("type", property.type);
    if (!property.enum_name.empty()) member.set("propertyType", property.enum_name);
    member.set("value", property.value, property.json_kind());
  }
}

std::string template_of(std::string_view name, const std::vector<CustomProperty>& defaults,
                        Geometry geometry, tiled::Point size) {
  auto document = tiled::Document::parse("<template><object/></template>", {}).value();
  Node& object = *document.root().find("object");
  object.set("type", name);
  for (const CustomProperty& property : defaults) document.set_property(object, property);
  if (geometry == Geometry::Spot) {
    object.add("point");
  } else if (geometry == Geometry::Span || geometry == Geometry::Track) {
    object.add("polyline").set("points", "0,0 " + number_text(8 * kTilePixels) + ",0");
  } else {
    object.set("width", size.x * kTilePixels);
    object.set("height", size.y * kTilePixels);
  }
  return document.text();
}

}  // namespace

tiled::Point usual_size(ObjectClass kind) {
  switch (kind) {
    case ObjectClass::Plate: return {2, 0.25};
    case ObjectClass::Door: return {1, 3};
    case ObjectClass::Ladder:
    case ObjectClass::Tree: return {1, 6};
    case ObjectClass::Alley: return {3, 3};
    case ObjectClass::Gate:
    case ObjectClass::Dark: return {8, 6};
    case ObjectClass::Crate:
    case ObjectClass::Target: return {1, 1};
    default: return {2, 2};
  }
}

CustomProperty default_of(const PropertySpec& property) {
  static const Enums enums{object_classes()};
  return default_of(property, enums);
}

std::string tiled_project(std::span<const ClassSpec> classes) {
  constexpr std::string_view kPlain = "#ffa0a0a4";
  const Enums enums{classes};
  Node project;
  add_words(project, "folders", std::vector<std::string_view>{"."});
  Node& types = project.add("propertyTypes", Kind::List);
  for (const Enums::Entry& entry : enums.all()) {
    Node& type = add_type(types, entry.name, "enum");
    type.set("storageType", "string");
    add_words(type, "values", entry.property->choices);
    type.set("valuesAsFlags", "false", Kind::Literal);
  }
  add_class(types, kStreetClass, kPlain, {"object"}, street_defaults());
  add_class(types, kSolidClass, kPlain, {"tile", "layer"},
            defaults_of(spec_of(ObjectClass::Blocker), enums));
  add_class(types, kCancelClass, kPlain, {"tile"}, {});
  add_class(types, kSceneryClass, kPlain, {"layer"}, {{kDrawnProperty, "bool", "true"}});
  for (const ClassSpec& spec : classes) {
    const std::vector<CustomProperty> defaults = defaults_of(spec, enums);
    if (spec.geometry == Geometry::Terrain) {
      add_class(types, spec.name, "#ff7a5cbc", {"object", "tile", "layer"}, defaults);
    } else {
      add_class(types, spec.name, spec.is_switch ? "#ffffa51f" : "#ff3cf0d4", {"object", "tile"},
                defaults);
    }
  }
  return tiled::json_text(project);
}

std::map<std::filesystem::path, std::string> generated_files() {
  const auto template_file = [](std::string_view name) {
    return std::filesystem::path{kTemplateFolder} / (std::string{name} + ".tx");
  };
  std::map<std::filesystem::path, std::string> files{
      {"assets/handfast.tiled-project", tiled_project()},
      {"docs/map-classes.md", class_reference()},
      {template_file(kStreetClass),
       template_of(kStreetClass, street_defaults(), Geometry::Track, {})}};
  const Enums enums{object_classes()};
  for (const ClassSpec& spec : object_classes()) {
    const Geometry geometry = spec.kind == ObjectClass::Barricade ? Geometry::Span : spec.geometry;
    files[template_file(spec.name)] =
        template_of(spec.name, defaults_of(spec, enums), geometry, usual_size(spec.kind));
  }
  return files;
}

}  // namespace handfast::authoring
