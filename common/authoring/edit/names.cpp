#include "common/authoring/edit/names.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "common/authoring/edit/objects.hpp"
#include "common/authoring/edit/properties.hpp"
#include "common/authoring/edit/step.hpp"
#include "common/authoring/text.hpp"

namespace handfast::edit {
namespace {

using authoring::find_value;
using authoring::NamesById;

std::vector<std::string> names_or_none(const tiled::Value& value, const NamesById& names) {
  return authoring::names_in(value, names).value_or(std::vector<std::string>{});
}

bool is_reference(const tiled::Value& value) { return value.type == tiled::ValueType::Reference; }

bool has_reference(const tiled::Value& value, auto&& is_wanted) {
  if (is_reference(value)) return is_wanted(authoring::parse_number(value.text).value_or(0));
  return std::ranges::any_of(value.members,
                             [&](const auto& member) { return has_reference(member, is_wanted); });
}

// What the value is to say, if it must change. A reference follows a new name by itself.
std::optional<std::string> redirected(const tiled::Value& value, const NamesById& ids,
                                      const Renames& renames) {
  std::vector<std::string> names = names_or_none(value, ids);
  bool changes = false;
  for (std::string& name : names) {
    const auto found = renames.find(name);
    if (found == renames.end()) continue;
    changes = changes || !is_reference(value) || found->second.empty();
    name = found->second;
  }
  std::erase(names, "");
  return changes ? std::optional{with_commas(names)} : std::nullopt;
}

void redirect(Project& project, const Renames& renames, bool (*is_wanted)(const PropertySpec&)) {
  for (const std::string& name : map_names(project)) {
    MapFile map = copy_of(project, name);
    const NamesById ids = names_by_id(name, map);
    for (const ItemPtr& item : map.items()) {
      if (item->drawn.properties.empty()) continue;
      for (const PropertySpec* property : properties_of(name, *item)) {
        const tiled::Value* value =
            is_wanted(*property) ? find_value(item->drawn.properties, property->name) : nullptr;
        if (value == nullptr) continue;
        const auto text = redirected(*value, ids, renames);
        if (text) write_property(map, item->id, *property, *text);
      }
    }
    project.put(std::move(map));
  }
}

bool names_a_street(const PropertySpec& property) {
  return property.key == Property::To && property.type == PropertyType::Text;
}

}  // namespace

std::vector<std::string> map_names(const Project& project) {
  std::vector<std::string> names;
  if (project.has_plan()) names.emplace_back(kPlan);
  for (const PlanStreet& street : project.streets()) {
    if (project.map(street.name)) names.push_back(street.name);
  }
  return names;
}

NamesById names_by_id(std::string_view map_name, const MapFile& map) {
  NamesById names;
  for (const ItemPtr& item : map.items()) names.emplace(item->id, name_of(map_name, *item));
  return names;
}

bool names_objects(const PropertySpec& property) {
  return property.type == PropertyType::Wires || property.key == Property::Subject;
}

std::string with_commas(const std::vector<std::string>& names) {
  std::string text;
  for (const std::string& name : names) text.append(text.empty() ? "" : ", ").append(name);
  return text;
}

void redirect_wires(Project& project, const Renames& renames) {
  if (!renames.empty()) redirect(project, renames, names_objects);
}

void redirect_ways(Project& project, std::string_view street, std::string_view name) {
  redirect(project, {{std::string{street}, std::string{name}}}, names_a_street);
}

void pin_names(MapFile& map, std::string_view map_name,
               const std::function<bool(const Item&)>& is_leaving) {
  const NamesById ids = names_by_id(map_name, map);
  std::set<double> leaving;
  for (const ItemPtr& item : map.items()) {
    if (is_leaving(*item)) leaving.insert(static_cast<double>(item->id));
  }
  for (const ItemPtr& item : map.items()) {
    if (!item->kind || spec_of(*item->kind).geometry == Geometry::Terrain) continue;
    const bool leaves = leaving.contains(static_cast<double>(item->id));
    if (leaves && trimmed(item->drawn.name).empty()) {
      tiled::Node node = item->node;
      node.set("name", ids.at(item->id));
      need(map.rewrite_item(item->id, std::move(node)));
    }
    const auto is_parted = [&](double id) { return id != 0 && leaving.contains(id) != leaves; };
    for (const PropertySpec& property : spec_of(*item->kind).properties) {
      const tiled::Value* value = find_value(item->drawn.properties, property.name);
      if (value == nullptr || !has_reference(*value, is_parted)) continue;
      write_property(map, item->id, property, with_commas(names_or_none(*value, ids)));
    }
  }
}

void avoid_taken_name(const Project& project, std::string_view map_name, MapFile& map, ItemId id) {
  const ItemPtr item = map.find(id);
  if (!item->kind || !trimmed(item->drawn.name).empty()) return;
  const std::string made_up = name_of(map_name, *item);
  if (!find_object(project, made_up)) return;
  tiled::Node node = item->node;
  node.set("name", unused_name(project, made_up + "_" + std::string{spec_of(*item->kind).name}));
  need(map.rewrite_item(id, std::move(node)));
}

std::string numbered(std::string_view wanted,
                     const std::function<bool(const std::string&)>& is_taken) {
  std::string name{wanted};
  const std::size_t last = wanted.find_last_not_of("0123456789");
  const bool has_number = last < wanted.size() - 1 && wanted[last] == '_';
  const std::string stem{has_number ? wanted.substr(0, last) : wanted};
  for (int number = 2; is_taken(name); ++number) name = stem + "_" + std::to_string(number);
  return name;
}

}  // namespace handfast::edit
