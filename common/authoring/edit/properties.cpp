#include "common/authoring/edit/properties.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "common/authoring/edit/objects.hpp"
#include "common/authoring/edit/step.hpp"
#include "common/authoring/edit/written.hpp"
#include "common/authoring/settings.hpp"
#include "common/authoring/text.hpp"
#include "common/authoring/tiled_kit.hpp"
#include "common/base/utf8.hpp"
#include "common/level/checks.hpp"
#include "common/level/limits.hpp"

namespace handfast::edit {
namespace {

using authoring::name_key;
using authoring::quote;

PropertySpec length_within(std::string_view name, int most, std::string_view help) {
  const std::int32_t limit = Fixed::from_int(most).raw;
  return {Property::Height, name, PropertyType::Number, 0, -limit, limit, {}, help};
}

PropertySpec street_name(std::string_view name, std::string_view help) {
  return {.key = Property::To, .name = name, .type = PropertyType::Text, .help = help};
}

const std::vector<PropertySpec>& line_properties() {
  static const std::vector<PropertySpec> all{
      length_within("height", kMaxBaseHeight, "How high the map's bottom edge lies."),
      street_name("next", "The street that starts where this one ends."),
      {.key = Property::Music,
       .name = "map",
       .type = PropertyType::File,
       .help = "The street's map. Left empty, it is named as the street is."}};
  return all;
}

const std::vector<PropertySpec>& plan_properties() {
  static const std::vector<PropertySpec> all{
      street_name("street", "The street to go to. Left empty, it is the nearest."),
      length_within("y", kMaxStreetHeight + kStreetMargin,
                    "Its foot, from the top of that street's map. Unset, it stands on the floor.")};
  return all;
}

// A text keeps the rule for names, at a greater length.
bool is_one_line(std::string_view text) {
  while (!text.empty()) {
    std::size_t cut = std::min(text.size(), kMaxNameBytes);
    while (cut > 1 && cut < text.size() && continues_letter(text[cut])) --cut;
    if (!check_name(text.substr(0, cut))) return false;
    text.remove_prefix(cut);
  }
  return true;
}

// In the form that Tiled needs for the property's type.
std::string checked(const PropertySpec& property, std::string_view typed) {
  const std::string text{trimmed(typed)};
  const bool is_words = property.type == PropertyType::Text || property.type == PropertyType::File;
  if (!is_one_line(text) || (is_words && text.size() > kMaxTextValueBytes)) {
    refuse(quote(property.name) + " must be one line of at most " +
           std::to_string(kMaxTextValueBytes) + " bytes of UTF-8");
  }
  if (text.empty() && is_single_number(property.type))
    refuse(quote(property.name) + " needs a value");
  Object trial;
  need(authoring::apply_value(trial, property, {.text = text}, {}));
  if (!is_single_number(property.type)) return text;
  if (property.type == PropertyType::Flag) return trial.flag(property.key) ? "true" : "false";
  if (property.type == PropertyType::Choice) {
    return std::string{property.choices.at(trial.whole(property.key))};
  }
  return exact_text(authoring::parse_number(text).value_or(0));
}

}  // namespace

std::vector<const PropertySpec*> properties_of(std::string_view map_name, const Item& item) {
  std::vector<const PropertySpec*> all;
  const auto add = [&](const std::vector<PropertySpec>& more) {
    for (const PropertySpec& property : more) all.push_back(&property);
  };
  if (item.kind) add(spec_of(*item.kind).properties);
  if (map_name == kPlan && item.kind) add(plan_properties());
  if (map_name == kPlan && is_street_line(item)) add(line_properties());
  return all;
}

const PropertySpec& need_property(std::string_view map_name, const Item& item,
                                  std::string_view name) {
  std::vector<std::string_view> known;
  for (const PropertySpec* property : properties_of(map_name, item)) {
    if (name_key(property->name) == name_key(name)) return *property;
    known.push_back(property->name);
  }
  refuse("the class " + quote(item.drawn.class_name) + " has no property " + quote(name) +
         authoring::nearest_hint(name, known));
}

void write_property(MapFile& map, ItemId id, const PropertySpec& property, std::string_view value) {
  tiled::CustomProperty written = authoring::default_of(property);
  written.value = checked(property, value);
  const ItemPtr old = map.find(id);
  const tiled::Value* now = authoring::find_value(old->drawn.properties, property.name);
  const bool is_same = now != nullptr && now->text == written.value && now->members.empty();
  if (written.value.empty() ? now == nullptr : is_same && has_property(old->node, property.name))
    return;

  tiled::Node node = old->node;
  erase_property(node, property.name);
  if (written.value.empty()) {
    need(map.rewrite_item(id, node));
    if (authoring::find_value(map.find(id)->drawn.properties, property.name) == nullptr) return;
  }
  tiled::set_property(node, map.syntax(), written);
  need(map.rewrite_item(id, std::move(node)));
}

}  // namespace handfast::edit
