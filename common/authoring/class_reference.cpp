#include "common/authoring/class_reference.hpp"

#include <cmath>
#include <sstream>

#include "common/authoring/settings.hpp"
#include "common/authoring/text.hpp"

namespace handfast::authoring {
namespace {

const char* how_drawn(Geometry geometry) {
  switch (geometry) {
    case Geometry::Spot: return "a point, or a rectangle that stands on the place";
    case Geometry::Area: return "a rectangle";
    case Geometry::Span: return "a polyline with two points";
    case Geometry::Track: return "a polyline or a polygon";
    case Geometry::Terrain: break;
  }
  return "a rectangle, an ellipse, a polygon, a polyline or a tile";
}

// The "Values" and "Default" columns.
std::string values_of(const PropertySpec& property) {
  if (property.type == PropertyType::Wires) return "names | none";
  if (property.type == PropertyType::Text) return "text | none";
  if (property.type == PropertyType::File) return "a file | none";
  if (property.type == PropertyType::Numbers) return "a list of numbers | none";
  if (property.type == PropertyType::Flag) {
    return property.fallback == 0 ? "true, false | false" : "true, false | true";
  }
  if (property.type == PropertyType::Choice) {
    std::string listed;
    for (const std::string_view choice : property.choices) {
      listed.append(listed.empty() ? "" : ", ").append(choice);
    }
    return listed.append(" | ").append(property.choices.at(property.fallback));
  }
  constexpr double kThousandths = 1000;
  const auto shown = [&](std::int32_t stored) {
    return number_text(std::round(shown_number(property, stored) * kThousandths) / kThousandths);
  };
  return shown(property.least) + " to " + shown(property.most) + " | " + shown(property.fallback);
}

}  // namespace

std::string class_reference() {
  std::ostringstream page;
  page << "# Map classes\n\nWhat a street's objects can be. [Mapping](mapping.md) says how to use "
          "them.\n`handfast-world classes` prints this page from the game's own table.\n";
  for (const ClassSpec& spec : object_classes()) {
    page << "\n## " << spec.name << "\n\n"
         << spec.help << (spec.is_switch ? " It is a switch." : "") << " Draw it as "
         << how_drawn(spec.geometry) << ".\n";
    if (spec.properties.empty()) continue;
    page << "\n| Property | Values | Default | Meaning |\n|---|---|---|---|\n";
    for (const PropertySpec& property : spec.properties) {
      page << "| `" << property.name << "` | " << values_of(property) << " | " << property.help
           << " |\n";
    }
  }
  return page.str();
}

}  // namespace handfast::authoring
