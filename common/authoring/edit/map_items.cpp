// The part of MapFile that keeps its objects.

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "common/authoring/edit/map_file.hpp"
#include "common/authoring/edit/tilesets.hpp"
#include "common/authoring/edit/written.hpp"
#include "common/authoring/settings.hpp"
#include "common/authoring/tiled/in_memory.hpp"
#include "common/authoring/tiled/limits.hpp"
#include "common/authoring/transform.hpp"

namespace handfast::edit {
namespace {

using tiled::Node;

// Between a map's tiles and one of its layers' pixels.
struct Ruler {
  Point tile;
  Point offset;

  [[nodiscard]] Point span_in_tiles(Point pixels) const {
    return {pixels.x / tile.x, pixels.y / tile.y};
  }
  [[nodiscard]] Point span_in_pixels(Point tiles) const {
    return {tiles.x * tile.x, tiles.y * tile.y};
  }
  [[nodiscard]] Point in_tiles(Point pixels) const { return span_in_tiles(pixels + offset); }
  [[nodiscard]] Point in_pixels(Point tiles) const { return span_in_pixels(tiles) - offset; }
};

Item item_of(tiled::Object drawn, const Ruler& ruler) {
  const authoring::Transform placement = authoring::placement_of(drawn);
  Figure figure{drawn.shape, ruler.in_tiles(placement({}))};
  if (figure.has_points()) {
    for (const Point point : drawn.points)
      figure.points.push_back(ruler.in_tiles(placement(point)));
    if (!figure.points.empty()) figure.at = figure.points.front();
  } else if (figure.shape != Shape::Dot) {
    figure.size = ruler.span_in_tiles(drawn.size);
    figure.rotation = drawn.rotation;
  }
  return {drawn.id, authoring::find_class(drawn.class_name), std::move(figure), std::move(drawn)};
}

bool is_sound(const Figure& figure) {
  const auto is_near = [](Point point) {
    return std::abs(point.x) <= tiled::kMaxTileCoordinate &&
           std::abs(point.y) <= tiled::kMaxTileCoordinate;
  };
  return is_near(figure.at) && is_near(figure.size) && std::isfinite(figure.rotation) &&
         std::ranges::all_of(figure.points, is_near);
}

// How far it has moved, if nothing else about it has changed.
std::optional<Point> movement(const Figure& from, const Figure& to) {
  constexpr double kSame = 1e-9;
  const Point by = to.has_points() ? to.outline().front() - from.at : to.at - from.at;
  const auto follows = [&](Point a, Point b) { return length(a + by - b) < kSame; };
  if (from.shape != to.shape || from.size != to.size || from.rotation != to.rotation ||
      !std::ranges::equal(from.points, to.points, follows)) {
    return std::nullopt;
  }
  return by;
}

// Returns its position. Only what differs is written, so that the rest still comes from a template.
Point write_figure(Node& node, tiled::Syntax syntax, const Item& old, const Figure& figure,
                   const Ruler& ruler) {
  if (const auto by = movement(old.figure, figure)) {
    return old.drawn.position + ruler.span_in_pixels(*by);
  }
  const bool is_box = !figure.has_points() && figure.shape != Shape::Dot;
  tiled::Object placed{.shape = figure.shape,
                       .size = is_box ? ruler.span_in_pixels(figure.size) : Point{},
                       .rotation = is_box ? figure.rotation : 0,
                       .tile = old.drawn.tile};
  if (placed.size != old.drawn.size) {
    set_pixels(node, "width", placed.size.x);
    set_pixels(node, "height", placed.size.y);
  }
  if (placed.rotation != old.drawn.rotation) set_pixels(node, "rotation", placed.rotation);
  const Point first = figure.has_points() ? figure.points.front() : figure.at;
  if (figure.has_points() || figure.shape != old.figure.shape) {
    for (const Point point : figure.has_points() ? figure.points : std::vector<Point>{}) {
      placed.points.push_back(ruler.span_in_pixels(point - first));
    }
    set_shape(node, syntax, figure.shape, placed.points);
  }
  return ruler.in_pixels(first) - authoring::placement_of(placed)({});
}

}  // namespace

std::vector<ItemPtr> MapFile::items() const {
  std::vector<ItemPtr> all;
  for (const Layer& layer : layers_) all.insert(all.end(), layer.items.begin(), layer.items.end());
  return all;
}

ItemPtr MapFile::find(ItemId id) const {
  for (const Layer& layer : layers_) {
    const auto found = std::ranges::find(layer.items, id, &Item::id);
    if (found != layer.items.end()) return *found;
  }
  return nullptr;
}

std::size_t MapFile::layer_of(ItemId id) const {
  const auto holds_it = [&](const Layer& layer) {
    return std::ranges::find(layer.items, id, &Item::id) != layer.items.end();
  };
  return static_cast<std::size_t>(std::ranges::find_if(layers_, holds_it) - layers_.begin());
}

ItemPtr* MapFile::slot_of(ItemId id) {
  return &*std::ranges::find(layers_[layer_of(id)].items, id, &Item::id);
}

Result<Item> MapFile::read_item(Node node, const Layer& layer) const {
  try {
    auto read = tiled::read_object(element_of(node, syntax()), head_);
    if (!read) return fail(read.error());
    Item item = item_of(std::move(read->object), {head_.tile_size, layer.head.offset});
    item.node = std::move(node);
    item.template_tilesets = std::move(read->template_tilesets);
    return item;
  } catch (const tiled::Fault& fault) {
    return fail(file().string() + ": " + fault.what());
  }
}

void MapFile::take_objects(Node& written, Layer& layer, std::vector<tiled::Object> drawn) {
  const bool in_json = syntax() == tiled::Syntax::Json;
  Node* list = in_json ? written.find("objects") : &written;
  if (list == nullptr) return;
  const auto is_object = [&](const Node& node) {
    return node.kind == Node::Kind::Element && (in_json || node.name == "object");
  };
  std::vector<Node>& children = list->children;
  // The loader leaves a faulty object out, and then there is no telling which is which.
  const bool is_whole = std::ranges::count_if(children, is_object) == std::ssize(drawn);
  std::vector<Node> kept;
  std::vector<Node> between;
  for (Node& child : children) {
    if (!is_object(child)) {
      const bool is_between = !layer.items.empty() && layer.kind == LayerKind::Objects &&
                              child.name != "properties" && !is_layer(child, syntax());
      (is_between ? between : kept).push_back(std::move(child));
      continue;
    }
    Item item;
    if (is_whole) {
      item = item_of(std::move(drawn[layer.items.size()]), {head_.tile_size, layer.head.offset});
      item.template_tilesets = head_.template_tilesets;
    } else if (auto read = read_item(child, layer)) {
      item = std::move(*read);
    } else {
      item.fault = read.error().message;
    }
    item.node = std::move(child);
    item.preamble = std::exchange(between, {});
    layer.items.push_back(std::make_shared<Item>(std::move(item)));
  }
  layer.epilogue = std::move(between);
  children = std::move(kept);
}

// Very old maps have no ids. The loader then names an object by its place in the file, so that is
// the id which it is given.
void MapFile::number_items() {
  std::set<ItemId> written;
  for (const ItemPtr& item : items()) written.insert(item->id);
  const ItemId highest = written.empty() ? 0 : *written.rbegin();
  next_id_ = std::max(next_id_, highest + 1);
  if (written.contains(0)) next_id_ = std::max<ItemId>(next_id_, std::ssize(items()) + 1);
  std::set<ItemId> taken{0};
  ItemId place = 0;
  for (Layer& layer : layers_) {
    for (ItemPtr& item : layer.items) {
      ++place;
      if (taken.insert(item->id).second) continue;
      Item numbered = *item;
      numbered.id = item->id == 0 && !written.contains(place) ? place : next_id_++;
      numbered.drawn.id = numbered.id;
      item = std::make_shared<Item>(std::move(numbered));
      has_new_ids_ = true;
    }
  }
}

// Once objects come or go, their places in the file no longer name them.
void MapFile::write_missing_ids() {
  if (!std::exchange(has_new_ids_, false)) return;
  for (Layer& layer : layers_) {
    for (ItemPtr& item : layer.items) {
      if (!item->fault.empty()) continue;
      Item numbered = *item;
      numbered.node.set("id", static_cast<double>(item->id));
      item = std::make_shared<Item>(std::move(numbered));
    }
  }
}

Result<ItemId> MapFile::add_item(std::size_t layer, Node node, const Figure& figure) {
  write_missing_ids();
  const ItemId id = next_id_;
  node.set("id", static_cast<double>(id));
  auto item = read_item(std::move(node), layers_[layer]);
  if (!item) return fail(item.error());
  ++next_id_;
  layers_[layer].items.push_back(std::make_shared<Item>(std::move(*item)));
  return reshape_item(id, figure).map([&] { return id; });
}

Result<> MapFile::rewrite_item(ItemId id, Node node) {
  write_missing_ids();
  node.set("id", static_cast<double>(id));
  auto item = read_item(std::move(node), layers_[layer_of(id)]);
  if (!item) return fail(item.error());
  ItemPtr& slot = *slot_of(id);
  item->preamble = slot->preamble;
  slot = std::make_shared<Item>(std::move(*item));
  touch();
  return {};
}

Result<> MapFile::reshape_item(ItemId id, const Figure& figure) {
  const ItemPtr old = find(id);
  if (!old->fault.empty()) return fail(old->fault);
  if (!is_sound(figure)) return fail("that is too far off the map");
  const Ruler ruler{head_.tile_size, layers_[layer_of(id)].head.offset};
  if (!movement(old->figure, figure)) {
    if (figure.has_points() && figure.points.size() < 2) return fail("a line needs two points");
    if (figure.size.x < 0 || figure.size.y < 0) return fail("a size cannot be negative");
  }
  Node node = old->node;
  const Point position = write_figure(node, syntax(), *old, figure, ruler);
  set_pixels(node, "x", position.x);
  set_pixels(node, "y", position.y);
  if (auto done = rewrite_item(id, std::move(node)); !done) return done;
  if (find(id)->figure.shape == figure.shape) return {};
  return fail("it cannot take that shape: a template, a tile or a text keeps its own");
}

void MapFile::remove_item(ItemId id) {
  write_missing_ids();
  std::erase_if(layers_[layer_of(id)].items, [&](const ItemPtr& item) { return item->id == id; });
  touch();
}

Result<std::size_t> object_layer(MapFile& map, std::optional<std::size_t> wanted) {
  const auto holds_objects = [&](std::size_t i) {
    return map.layers()[i].kind == LayerKind::Objects;
  };
  if (wanted) {
    if (*wanted < map.layers().size() && holds_objects(*wanted)) return *wanted;
    return fail("that is not a layer of objects");
  }
  for (std::size_t i = map.layers().size(); i-- > 0;) {
    if (holds_objects(i) && !role_of(map, i).is_scenery) return i;
  }
  return map.add_layer(LayerKind::Objects, "objects");
}

}  // namespace handfast::edit
