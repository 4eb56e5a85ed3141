#include "common/authoring/edit/objects.hpp"

#include <algorithm>
#include <map>

#include "common/authoring/edit/names.hpp"
#include "common/authoring/edit/properties.hpp"
#include "common/authoring/edit/step.hpp"
#include "common/authoring/edit/street_parts.hpp"
#include "common/authoring/edit/written.hpp"
#include "common/authoring/text.hpp"
#include "common/authoring/tiled_kit.hpp"
#include "common/level/checks.hpp"
#include "common/level/limits.hpp"

namespace handfast::edit {
namespace {

using authoring::find_value;
using authoring::quote;

void check_new_name(const Project& project, std::string_view name) {
  need(check_name(name));
  if (name.find(',') != std::string_view::npos) refuse("a name cannot hold a comma");
  if (const auto other = find_object(project, name)) {
    refuse("the name " + quote(name) + " is already taken, on " +
           (other->map == kPlan ? "the plan" : quote(other->map)));
  }
}

void check_class(std::string_view name) {
  if (authoring::find_class(name)) return;
  std::vector<std::string_view> known;
  for (const ClassSpec& spec : object_classes()) known.push_back(spec.name);
  refuse("the class " + quote(name) + " is unknown" + authoring::nearest_hint(name, known));
}

bool is_line(const ObjectRef& ref, const Item& item) {
  return ref.map == kPlan && is_street_line(item);
}

// work(map, item) changes a copy of the object's map.
Result<> on_item(Project& project, std::string_view label, const ObjectRef& ref, auto&& work) {
  return as_step(project, label, [&] {
    const ItemPtr item = need(project.need_item(ref));
    if (!item->fault.empty()) refuse(item->fault);
    MapFile map = copy_of(project, ref.map);
    work(map, *item);
    project.put(std::move(map));
  });
}

const PropertySpec& need_port(const ObjectRef& ref, const Item& item, std::string_view port) {
  const PropertySpec& property = need_property(ref.map, item, port);
  if (!names_objects(property)) refuse(quote(property.name) + " does not take a wire");
  return property;
}

std::string shown_value(const PropertySpec& property, const tiled::Value& value) {
  Object read;
  const bool is_sound = authoring::apply_value(read, property, value, {}).has_value();
  if (is_single_number(property.type) && trimmed(value.text).empty()) {
    return authoring::default_of(property).value;
  }
  if (is_sound && property.type == PropertyType::Flag)
    return read.flag(property.key) ? "true" : "false";
  if (is_sound && property.type == PropertyType::Choice) {
    return std::string{property.choices.at(read.whole(property.key))};
  }
  return value.text;
}

}  // namespace

bool is_street_line(const Item& item) {
  return !item.kind && authoring::name_key(item.drawn.class_name) == authoring::kStreetClass;
}

std::string name_of(std::string_view map, const Item& item) {
  if (const std::string_view own = trimmed(item.drawn.name); !own.empty()) return std::string{own};
  return std::string{map == kPlan ? "plan" : map} + "_" + std::to_string(item.id);
}

std::optional<ObjectRef> find_object(const Project& project, std::string_view name) {
  for (std::string& map_name : map_names(project)) {
    const bool may_be_made_up = name.starts_with(map_name == kPlan ? "plan" : map_name);
    for (const Layer& layer : project.map(map_name)->layers()) {
      const auto found = std::ranges::find_if(layer.items, [&](const ItemPtr& item) {
        const bool is_it = may_be_made_up ? name_of(map_name, *item) == name
                                          : !name.empty() && trimmed(item->drawn.name) == name;
        return is_it && !is_street_line(*item);
      });
      if (found != layer.items.end()) return ObjectRef{std::move(map_name), (*found)->id};
    }
  }
  return std::nullopt;
}

std::string unused_name(const Project& project, std::string_view wanted) {
  return numbered(wanted,
                  [&](const std::string& name) { return find_object(project, name).has_value(); });
}

Result<ObjectRef> place(Project& project, std::string_view map, const NewObject& object,
                        std::optional<std::size_t> layer) {
  return as_step(project, "Place " + object.class_name, [&] {
    check_class(object.class_name);
    const std::string_view name = trimmed(object.name);
    if (!name.empty()) check_new_name(project, name);
    MapFile changed = copy_of(project, map);
    const std::size_t home = need(object_layer(changed, layer));
    const ItemId id = need(changed.add_item(
        home, new_object(changed.syntax(), object.class_name, name), object.figure));
    for (const auto& [property, value] : object.settings) {
      write_property(changed, id, need_property(map, *changed.find(id), property), value);
    }
    avoid_taken_name(project, map, changed, id);
    project.put(std::move(changed));
    return ObjectRef{std::string{map}, id};
  });
}

Result<> reshape(Project& project, const ObjectRef& ref, const Figure& figure) {
  return on_item(project, "Reshape", ref, [&](MapFile& map, const Item& item) {
    if (is_line(ref, item)) {
      if (figure.shape != Shape::Polyline) refuse("a street must be a polyline");
      need(check_path({figure.points}));
      make_room(map, figure);
    }
    if (figure != item.figure) need(map.reshape_item(ref.id, figure));
  });
}

Result<> move_objects(Project& project, std::span<const ObjectRef> refs, Point by) {
  return as_step(project, "Move", [&] {
    for (const ObjectRef& ref : refs) {
      need(reshape(project, ref, need(project.need_item(ref))->figure.moved(by)));
    }
  });
}

Result<> remove_objects(Project& project, std::span<const ObjectRef> refs) {
  return as_step(project, "Remove", [&] {
    Renames going;
    std::vector<std::string> streets;
    for (const ObjectRef& ref : refs) {
      const ItemPtr item = need(project.need_item(ref));
      const std::string name = name_of(ref.map, *item);
      const PlanStreet* street = is_line(ref, *item) ? project.street(name) : nullptr;
      if (street != nullptr && street->line == item) streets.push_back(name);
      if (find_object(project, name) == ref) going[name];
    }
    redirect_wires(project, going);
    for (const std::string& street : streets) need(remove_street(project, street));
    for (const ObjectRef& ref : refs) {
      if (!project.item(ref)) continue;
      MapFile map = copy_of(project, ref.map);
      map.remove_item(ref.id);
      project.put(std::move(map));
    }
  });
}

Result<> rename(Project& project, const ObjectRef& ref, std::string_view name) {
  return as_step(project, "Rename", [&] {
    const ItemPtr item = need(project.need_item(ref));
    const std::string old = name_of(ref.map, *item);
    const std::string wanted{trimmed(name)};
    if (wanted == trimmed(item->drawn.name)) return;
    if (is_line(ref, *item) && project.street(old) != nullptr) {
      need(rename_street(project, old, wanted));
      return;
    }
    if (wanted != old) {
      check_new_name(project, wanted);
      // Of two objects with one name, the wires are the first one's.
      if (find_object(project, old) == ref) redirect_wires(project, {{old, wanted}});
    }
    need(on_item(project, {}, ref, [&](MapFile& map, const Item& now) {
      tiled::Node node = now.node;
      node.set("name", wanted);
      need(map.rewrite_item(ref.id, std::move(node)));
    }));
  });
}

Result<> set_property(Project& project, const ObjectRef& ref, std::string_view property,
                      std::string_view value) {
  return on_item(project, "Set " + std::string{property}, ref, [&](MapFile& map, const Item& item) {
    write_property(map, ref.id, need_property(ref.map, item, property), value);
  });
}

Result<> reset_property(Project& project, const ObjectRef& ref, std::string_view property) {
  return on_item(project, "Reset " + std::string{property}, ref,
                 [&](MapFile& map, const Item& item) {
                   if (!has_property(item.node, property)) {
                     need_property(ref.map, item, property);
                     return;
                   }
                   tiled::Node node = item.node;
                   erase_property(node, property);
                   need(map.rewrite_item(ref.id, std::move(node)));
                 });
}

Result<> wire(Project& project, const ObjectRef& source, const ObjectRef& target,
              std::string_view port) {
  return on_item(project, "Wire", target, [&](MapFile& map, const Item& item) {
    const PropertySpec& property = need_port(target, item, port);
    const ItemPtr from = need(project.need_item(source));
    const std::string name = name_of(source.map, *from);
    const bool takes_many = property.type == PropertyType::Wires;
    if (source == target) refuse("an object cannot be wired to itself");
    if (!from->kind || (takes_many && !spec_of(*from->kind).is_switch)) {
      refuse(quote(name) + " is not a switch");
    }
    std::vector<std::string> names = names_in(project, target, property.name);
    if (std::ranges::count(names, name) > 0) return;
    if (!takes_many) names.clear();
    if (names.size() >= kMaxWiresPerObject) {
      refuse("an object takes at most " + std::to_string(kMaxWiresPerObject) + " wires");
    }
    names.push_back(name);
    write_property(map, target.id, property, with_commas(names));
  });
}

Result<> unwire(Project& project, const ObjectRef& target, std::string_view source_name,
                std::string_view port) {
  return on_item(project, "Unwire", target, [&](MapFile& map, const Item& item) {
    const PropertySpec& property = need_port(target, item, port);
    std::vector<std::string> names = names_in(project, target, property.name);
    if (std::erase(names, source_name) == 0) refuse("it has no wire from " + quote(source_name));
    write_property(map, target.id, property, with_commas(names));
  });
}

std::vector<std::string> names_in(const Project& project, const ObjectRef& ref,
                                  std::string_view property) {
  const ItemPtr item = project.item(ref);
  const tiled::Value* value = item ? find_value(item->drawn.properties, property) : nullptr;
  if (value == nullptr) return {};
  const bool is_text = value->type == tiled::ValueType::Text;
  const auto ids = is_text ? authoring::NamesById{} : names_by_id(ref.map, *project.map(ref.map));
  return authoring::names_in(*value, ids).value_or(std::vector<std::string>{});
}

std::vector<Setting> settings_of(const Project& project, const ObjectRef& ref) {
  const ItemPtr item = project.item(ref);
  std::vector<Setting> rows;
  if (!item) return rows;
  for (const PropertySpec* property : properties_of(ref.map, *item)) {
    Setting row{property, {}, has_property(item->node, property->name)};
    const tiled::Value* value = find_value(item->drawn.properties, property->name);
    if (value == nullptr) {
      row.value = authoring::default_of(*property).value;
    } else if (value->type == tiled::ValueType::Reference ||
               value->type == tiled::ValueType::List) {
      row.value = with_commas(names_in(project, ref, property->name));
    } else {
      row.value = shown_value(*property, *value);
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace handfast::edit
