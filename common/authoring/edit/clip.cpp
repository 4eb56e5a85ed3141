#include "common/authoring/edit/clip.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "common/authoring/edit/carry.hpp"
#include "common/authoring/edit/names.hpp"
#include "common/authoring/edit/painting.hpp"
#include "common/authoring/edit/properties.hpp"
#include "common/authoring/edit/step.hpp"
#include "common/authoring/edit/written.hpp"
#include "common/authoring/text.hpp"
#include "common/authoring/tiled/limits.hpp"
#include "common/level/checks.hpp"

namespace handfast::edit {
namespace {

CellBox cells_under(const Figure& figure) {
  const auto [min, max] = figure.bounds();
  const int x = static_cast<int>(std::floor(min.x));
  const int y = static_cast<int>(std::floor(min.y));
  return {x, y, std::max(1, static_cast<int>(std::ceil(max.x)) - x),
          std::max(1, static_cast<int>(std::ceil(max.y)) - y)};
}

ClipObject clipped(const Project& project, const ObjectRef& ref, Point corner) {
  const MapPtr home = need(project.need_map(ref.map));
  const ItemPtr item = need(project.need_item(ref));
  if (!item->fault.empty()) refuse(item->fault);
  if (is_street_line(*item)) refuse("a street cannot be copied");
  ClipObject copied{
      {item->drawn.class_name, std::string{trimmed(item->drawn.name)},
       item->figure.moved(Point{} - corner)},
      tile_ref(*home,
               static_cast<Gid>(authoring::parse_number(item->node.value("gid")).value_or(0))),
      home,
      item,
      name_of(ref.map, *item)};
  for (const Setting& row : settings_of(project, ref)) {
    const bool is_given = authoring::find_value(item->drawn.properties, row.spec->name) != nullptr;
    if (is_given && !row.value.empty())
      copied.object.settings.emplace_back(row.spec->name, row.value);
  }
  return copied;
}

void note_listeners(const Project& project, std::vector<ClipObject>& objects) {
  std::map<std::string, ClipObject*> by_name;
  for (ClipObject& each : objects) by_name.emplace(each.known_as, &each);
  const auto note = [&](const std::string& map, const Item& item, const PropertySpec& port) {
    const std::string listener = name_of(map, item);
    for (const std::string& name : names_in(project, {map, item.id}, port.name)) {
      if (!by_name.contains(name) || by_name.contains(listener)) continue;
      by_name.at(name)->listeners.push_back({listener, std::string{port.name}});
    }
  };
  for (const std::string& map : map_names(project)) {
    for (const ItemPtr& item : project.map(map)->items()) {
      if (item->drawn.properties.empty()) continue;
      for (const PropertySpec* port : properties_of(map, *item)) {
        if (names_objects(*port)) note(map, *item, *port);
      }
    }
  }
}

void paste_tiles(Project& project, std::string_view map, std::optional<std::size_t> layer,
                 const Clip& clip, Point at) {
  if (clip.tiles.empty()) return;
  if (!layer) layer = need(project.need_map(map))->terrain_layer();
  if (!layer) layer = need(add_layer(project, map, LayerKind::Tiles, "terrain"));
  const Cell corner{static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))};
  std::vector<std::pair<TileRef, Gid>> known;
  std::vector<Dab> dabs;
  dabs.reserve(clip.tiles.size());
  for (const auto& [cell, tile] : clip.tiles) {
    auto found = std::ranges::find(known, tile, &std::pair<TileRef, Gid>::first);
    if (found == known.end())
      found = known.insert(found, {tile, need(use_tile(project, map, tile))});
    dabs.push_back({corner + cell, found->second});
  }
  need(paint(project, map, *layer, dabs));
}

class Paster {
 public:
  Paster(Project& project, std::string_view map)
      : project_{project}, map_name_{map}, map_{copy_of(project, map)} {}

  std::vector<ObjectRef> paste(std::span<const ClipObject> objects, Point at) && {
    const std::size_t layer = need(object_layer(map_, {}));
    std::vector<ObjectRef> refs;
    refs.reserve(objects.size());
    for (const ClipObject& each : objects) refs.push_back({map_name_, add(each, layer, at)});
    for (std::size_t i = 0; i < objects.size(); ++i) connect(objects[i], refs[i].id);
    project_.put(std::move(map_));
    for (const auto& [id, listener] : cut_wires_) {
      // One that no longer takes the wire goes without.
      if (const auto target = find_object(project_, listener.name)) {
        static_cast<void>(wire(project_, {map_name_, id}, *target, listener.port));
      }
    }
    return refs;
  }

 private:
  tiled::Node node_of(const ClipObject& each) {
    if (each.item) return carried(*each.item, *each.home, map_);
    tiled::Node node = new_object(map_.syntax(), each.object.class_name, {});
    if (each.tile) node.set("gid", need(adopt_tile(map_, *each.tile)));
    return node;
  }

  ItemId add(const ClipObject& each, std::size_t layer, Point at) {
    tiled::Node node = node_of(each);
    // One that was cut, and not just copied, is still the same object to a save.
    const bool was_cut = each.item && each.item->kind && !find_object(project_, each.known_as);
    if (const std::string& own = was_cut ? each.known_as : each.object.name; !own.empty()) {
      const std::string name = numbered(own, [&](const std::string& wanted) {
        return given_.contains(wanted) || find_object(project_, wanted);
      });
      need(check_name(name));
      node.set("name", name);
    }
    const ItemId id = need(map_.add_item(layer, std::move(node), each.object.figure.moved(at)));
    avoid_taken_name(project_, map_name_, map_, id);
    const std::string name = name_of(map_name_, *map_.find(id));
    given_.insert(name);
    renames_.emplace(each.known_as.empty() ? each.object.name : each.known_as, name);
    if (each.item) ids_.emplace(each.item->id, id);
    for (const Listener& listener : each.listeners) {
      if (was_cut) cut_wires_.emplace_back(id, listener);
    }
    return id;
  }

  void connect(const ClipObject& each, ItemId id) {
    if (each.item) {
      const bool is_home = each.home->file() == map_.file();
      tiled::Node node = map_.find(id)->node;
      renumber_references(node, [&](ItemId other) {
        return ids_.contains(other) ? ids_.at(other) : (is_home ? other : 0);
      });
      need(map_.rewrite_item(id, std::move(node)));
    }
    for (const auto& [name, value] : each.object.settings) {
      // What an object had for being on the plan means nothing on a street.
      if (map_name_ != kPlan && (name == "street" || name == "y")) continue;
      const PropertySpec& property = need_property(map_name_, *map_.find(id), name);
      if (names_objects(property)) {
        write_property(map_, id, property, renamed(value));
      } else if (!each.item) {
        write_property(map_, id, property, value);
      }
    }
  }

  [[nodiscard]] std::string renamed(std::string_view listed) const {
    std::vector<std::string> names;
    for (const std::string_view name : authoring::split(listed, ",\n")) {
      const auto found = renames_.find(name);
      names.emplace_back(found == renames_.end() ? name : found->second);
    }
    return with_commas(names);
  }

  Project& project_;
  std::string map_name_;
  MapFile map_;
  std::set<std::string> given_;
  Renames renames_;
  std::map<ItemId, ItemId> ids_;
  std::vector<std::pair<ItemId, Listener>> cut_wires_;
};

}  // namespace

Clip clip_of(const TileRef& tile) { return {1, 1, {{{}, tile}}}; }

Clip clip_of(ObjectClass kind) {
  const Figure usual = usual_figure(kind, {});
  const Figure figure = usual.moved(Point{} - usual.bounds().min);
  const CellBox box = cells_under(figure);
  return {box.width, box.height, {}, {{{std::string{spec_of(kind).name}, {}, figure}}}};
}

std::vector<ObjectRef> objects_in(const Project& project, std::string_view map, CellBox box) {
  std::vector<ObjectRef> refs;
  const MapPtr home = project.map(map);
  if (!home) return refs;
  for (const ItemPtr& item : home->items()) {
    const Point middle = item->figure.bounds().middle();
    // What stands on the box's bottom edge is in it.
    if (item->fault.empty() && middle.x >= box.x && middle.x < box.right() && middle.y > box.y &&
        middle.y <= box.bottom()) {
      refs.push_back({std::string{map}, item->id});
    }
  }
  return refs;
}

Result<Clip> copy(const Project& project, std::string_view map, std::optional<std::size_t> layer,
                  CellBox box, std::span<const ObjectRef> objects) {
  return attempt([&] {
    const MapPtr home = need(project.need_map(map));
    if (layer && *layer >= home->layers().size()) refuse("there is no such layer");
    const bool takes_tiles = layer && !box.empty();
    if (box.empty()) {
      for (const ObjectRef& ref : objects) {
        box = box_around(box, cells_under(need(project.need_item(ref))->figure));
      }
    }
    Clip clip{box.width, box.height};
    std::map<Gid, std::optional<TileRef>> tiles;
    const auto take = [&](Cell cell, Gid gid) {
      const auto [known, is_new] = tiles.try_emplace(gid);
      if (is_new) known->second = tile_ref(*home, gid);
      if (known->second) clip.tiles.push_back({cell - box.corner(), *known->second});
    };
    if (takes_tiles) home->layers()[layer.value_or(0)].cells->for_each_in(box, take);
    const Point corner{static_cast<double>(box.x), static_cast<double>(box.y)};
    for (const ObjectRef& ref : objects) clip.objects.push_back(clipped(project, ref, corner));
    if (!objects.empty()) note_listeners(project, clip.objects);
    return clip;
  });
}

Result<std::vector<ObjectRef>> paste(Project& project, std::string_view map,
                                     std::optional<std::size_t> layer, const Clip& clip, Point at) {
  return as_step(project, "Paste", [&] {
    if (!(length(at) <= tiled::kMaxTileCoordinate)) refuse("that is too far off the map");
    paste_tiles(project, map, layer, clip, at);
    if (clip.objects.empty()) return std::vector<ObjectRef>{};
    return Paster{project, map}.paste(clip.objects, at);
  });
}

Result<std::vector<ObjectRef>> move_to_street(Project& project, std::span<const ObjectRef> refs,
                                              std::string_view street, Point by) {
  return as_step(project, "Move", [&] {
    std::vector<ObjectRef> moved;
    if (refs.empty()) return moved;
    const std::string home = need(project.need_street(refs.front().map)).name;
    need(project.need_street(street));
    MapFile from = copy_of(project, home);
    MapFile to = copy_of(project, street);
    if (from.file() == to.file()) refuse("they are already on that map");
    std::map<ItemId, ItemId> ids;
    for (const ObjectRef& ref : refs) {
      if (ref.map != home) refuse("they must all be on one street");
      ids[need(project.need_item(ref))->id] = 0;
    }
    pin_names(from, home, [&](const Item& item) { return ids.contains(item.id); });
    const std::size_t layer = need(object_layer(to, {}));
    for (auto& [old, id] : ids) {
      const ItemPtr item = from.find(old);
      id = need(to.add_item(layer, carried(*item, from, to), item->figure.moved(by)));
      from.remove_item(old);
    }
    mend_references(to, ids);
    project.put(std::move(from));
    project.put(std::move(to));
    for (const ObjectRef& ref : refs) moved.push_back({std::string{street}, ids.at(ref.id)});
    return moved;
  });
}

}  // namespace handfast::edit
