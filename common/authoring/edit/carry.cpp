#include "common/authoring/edit/carry.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/authoring/edit/step.hpp"
#include "common/authoring/edit/tilesets.hpp"
#include "common/authoring/edit/translate.hpp"
#include "common/authoring/edit/written.hpp"
#include "common/authoring/text.hpp"

namespace handfast::edit {
namespace {

using tiled::Node;

Gid carried(Gid gid, const MapFile& from, MapFile& to) {
  const auto tile = tile_ref(from, gid);
  if (!tile) refuse("no tileset has tile " + std::to_string(gid & tiled::kGidBits));
  return need(adopt_tile(to, *tile, &from));
}

// The groups that hold it, from the outermost, and then itself.
std::vector<std::size_t> lineage(const MapFile& map, std::size_t layer) {
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i <= layer; ++i) {
    open.resize(static_cast<std::size_t>(map.layers()[i].depth));
    open.push_back(i);
  }
  return open;
}

bool is_same(const tiled::Value& a, const tiled::Value& b) {
  return a.name == b.name && a.text == b.text && std::ranges::equal(a.members, b.members, is_same);
}

// Whether what is on one would look and act the same on the other.
bool is_alike(const Layer& a, const Layer& b) {
  return a.kind == b.kind && a.head.name == b.head.name && a.head.class_name == b.head.class_name &&
         a.head.offset == b.head.offset && a.head.look.visible == b.head.look.visible &&
         a.head.look.tint == b.head.look.tint &&
         std::ranges::equal(a.head.properties, b.head.properties, is_same);
}

std::optional<std::size_t> layer_like(const MapFile& to, const MapFile& from, std::size_t layer) {
  const auto alike = [&](std::size_t a, std::size_t b) {
    return is_alike(to.layers()[a], from.layers()[b]);
  };
  for (std::size_t i = 0; i < to.layers().size(); ++i) {
    if (std::ranges::equal(lineage(to, i), lineage(from, layer), alike)) return i;
  }
  return std::nullopt;
}

// Empty, inside copies of its groups.
std::size_t add_layer_like(MapFile& to, const MapFile& from, std::size_t layer, Point shift) {
  std::optional<Node> inner;
  const std::vector<std::size_t> nest = lineage(from, layer);
  for (std::size_t i = nest.size(); i-- > 0;) {
    Node node = from.layer_node(nest[i]);
    erase(node, "layers");
    std::erase_if(node.children, [&](const Node& child) { return is_layer(child, from.syntax()); });
    if (from.syntax() != to.syntax()) {
      erase(node, "data");
      erase(node, "chunks");
      node = layer_in(to.syntax(), node);
    }
    rebase_paths(node, from.file(), to.file());
    if (inner) list_in(node, to.syntax(), "layers").children.push_back(std::move(*inner));
    if (!inner && shift != Point{}) shift_layer(node, shift);
    inner = std::move(node);
  }
  return need(to.add_layer(std::move(*inner)));
}

void merge_cells(MapFile& to, std::size_t target, const MapFile& from, const Layer& layer,
                 Cell at) {
  CellGrid cells = *to.layers()[target].cells;
  std::map<Gid, Gid> gids;
  layer.cells->for_each([&](Cell cell, Gid gid) {
    const auto [known, is_new] = gids.try_emplace(gid);
    if (is_new) known->second = carried(gid, from, to);
    cells.set(cell + at, known->second);
  });
  if (!gids.empty()) to.set_cells(target, std::move(cells));
}

// A holder of nothing but its custom properties, as a list in that syntax.
Node properties_of_map(const MapFile& map, tiled::Syntax syntax) {
  Node holder;
  if (const Node* own = map.root_node().find("properties")) holder.children = {*own};
  if (map.syntax() == syntax && syntax == tiled::Syntax::Xml) return holder;
  if (map.syntax() == tiled::Syntax::Json) holder = object_in(tiled::Syntax::Xml, holder);
  return syntax == tiled::Syntax::Json ? object_in(syntax, holder) : holder;
}

// Where both maps have a property, `to` keeps its own.
void merge_properties(MapFile& to, const MapFile& from) {
  Node theirs = properties_of_map(from, to.syntax());
  if (theirs.children.empty()) return;
  rebase_paths(theirs, from.file(), to.file());
  Node mine = properties_of_map(to, to.syntax());
  if (mine.children.empty()) mine.add("properties", theirs.children.front().kind);
  for (Node& property : theirs.children.front().children) {
    if (has_property(mine, property.value("name"))) continue;
    mine.children.front().children.push_back(std::move(property));
  }
  to.set_properties(std::move(mine.children.front()));
}

}  // namespace

Node carried(const Item& item, const MapFile& from, MapFile& to) {
  if (!item.fault.empty()) refuse(item.fault);
  Node node = from.syntax() == to.syntax() ? item.node : object_in(to.syntax(), item.node);
  rebase_paths(node, from.file(), to.file());
  const auto gid = static_cast<Gid>(authoring::parse_number(node.value("gid")).value_or(0));
  if ((gid & tiled::kGidBits) != 0) node.set("gid", carried(gid, from, to));
  return node;
}

void mend_references(MapFile& to, const std::map<ItemId, ItemId>& ids) {
  for (const auto& [old, id] : ids) {
    Node node = to.find(id)->node;
    renumber_references(node,
                        [&](ItemId other) { return ids.contains(other) ? ids.at(other) : 0; });
    need(to.rewrite_item(id, std::move(node)));
  }
}

void merge_map(MapFile& to, const MapFile& from, Cell at) {
  const Point tile = to.head().tile_size;
  if (from.head().tile_size != tile) refuse("the two maps' tiles differ in size");
  const Point by{static_cast<double>(at.x), static_cast<double>(at.y)};
  std::map<ItemId, ItemId> ids;
  for (std::size_t i = 0; i < from.layers().size(); ++i) {
    const Layer& layer = from.layers()[i];
    if (layer.kind == LayerKind::Image) add_layer_like(to, from, i, {by.x * tile.x, by.y * tile.y});
    if (layer.kind == LayerKind::Image || layer.kind == LayerKind::Group) continue;
    const auto found = layer_like(to, from, i);
    const std::size_t target = found ? *found : add_layer_like(to, from, i, {});
    merge_cells(to, target, from, layer, at);
    for (const ItemPtr& item : layer.items) {
      ids[item->id] = need(to.add_item(target, carried(*item, from, to), item->figure.moved(by)));
    }
  }
  mend_references(to, ids);
  merge_properties(to, from);
}

}  // namespace handfast::edit
