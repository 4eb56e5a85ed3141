#include "common/authoring/edit/map_file.hpp"

#include <algorithm>
#include <atomic>
#include <iterator>
#include <utility>

#include "common/authoring/compile_street.hpp"
#include "common/authoring/edit/cell_writer.hpp"
#include "common/authoring/edit/tilesets.hpp"
#include "common/authoring/edit/written.hpp"
#include "common/authoring/text.hpp"
#include "common/authoring/tiled/in_memory.hpp"
#include "common/authoring/tiles.hpp"

namespace handfast::edit {
namespace {

namespace fs = std::filesystem;
using tiled::Node;
using tiled::Syntax;
using Kind = Node::Kind;

LayerKind kind_of(std::string_view tag) {
  if (tag == "layer") return LayerKind::Tiles;
  if (tag == "objectgroup") return LayerKind::Objects;
  return tag == "group" ? LayerKind::Group : LayerKind::Image;
}

// Depth first. Each head still has its cells and its objects.
void flatten(std::vector<tiled::Layer> tree, int depth, std::vector<Layer>& all) {
  for (tiled::Layer& head : tree) {
    std::vector<tiled::Layer> inner = std::exchange(head.layers, {});
    all.push_back({.depth = depth, .head = std::move(head)});
    flatten(std::move(inner), depth + 1, all);
  }
}

std::shared_ptr<const CellGrid> take_cells(tiled::Layer& head) {
  auto cells = std::make_shared<CellGrid>();
  head.for_each_cell([&](int x, int y, Gid gid) { cells->set({x, y}, gid); });
  head.chunks.clear();
  return cells;
}

double whole_in(const Node& node, std::string_view name) {
  return std::clamp<double>(authoring::parse_number(node.value(name)).value_or(0), 0, INT32_MAX);
}

}  // namespace

Result<MapFile> MapFile::parse(std::string text, const fs::path& file) {
  auto frame = tiled::Document::parse(text, file);
  if (!frame) return fail(frame.error());
  tiled::Reading reading = tiled::read_past_faults(file, tiled::without_byte_order_mark(text));
  if (!reading.map) return fail(reading.faults.back());

  MapFile map;
  map.head_ = std::move(*reading.map);
  map.inputs_ = std::move(reading.inputs);
  flatten(std::exchange(map.head_.layers, {}), 0, map.layers_);
  const auto held = std::make_shared<tiled::Document>(std::move(*frame));
  map.frame_ = held;
  const std::vector<Node*> written = layer_nodes(held->root(), held->syntax());
  double cells = 0;
  // Backwards, since taking objects out of a layer may move the layers inside it.
  for (std::size_t i = map.layers_.size(); i-- > 0;) {
    Layer& layer = map.layers_[i];
    layer.kind = kind_of(layer_tag(*written[i], held->syntax()));
    if (layer.kind == LayerKind::Tiles) cells += cells_to_hold(layer.head.chunks, map.head_);
    if (auto fits = check_cell_count(cells, map.head_); !fits) return fail(fits.error());
    layer.cells = take_cells(layer.head);
    map.take_objects(*written[i], layer, std::exchange(layer.head.objects, {}));
  }
  map.next_id_ = static_cast<ItemId>(whole_in(held->root(), "nextobjectid"));
  map.number_items();
  map.touch();
  map.source_ = std::make_shared<std::string>(std::move(text));
  return map;
}

void MapFile::touch() {
  static std::atomic<std::uint64_t> latest{0};
  revision_ = ++latest;
  source_.reset();
}

CellBox MapFile::bounds() const {
  const CellBox declared{0, 0, head_.width, head_.height};
  if (!head_.infinite) return declared;
  CellBox used;
  for (const Layer& layer : layers_) used = box_around(used, layer.cells->extent());
  if (used.empty()) return declared;
  constexpr int kSky = authoring::kSkyOverInfiniteMap;
  return {used.x, used.y - kSky, used.width, used.height + kSky};
}

std::optional<std::size_t> MapFile::terrain_layer() const {
  std::optional<std::size_t> best;
  int best_rank = -1;
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    if (layers_[i].kind != LayerKind::Tiles) continue;
    const authoring::LayerRole role = role_of(*this, i);
    const bool says_so = role.plain || authoring::name_key(layers_[i].head.name) == "terrain";
    const int rank = role.is_scenery ? 0 : 1 + static_cast<int>(says_so);
    if (rank <= best_rank) continue;
    best_rank = rank;
    best = i;
  }
  return best;
}

std::string MapFile::text() const {
  if (source_) return *source_;
  tiled::Document document = *frame_;
  Node& root = document.root();
  const std::vector<Node*> written = layer_nodes(root, syntax());
  for (std::size_t i = layers_.size(); i-- > 0;) {
    const Layer& layer = layers_[i];
    if (layer.cells_changed) write_cells(*written[i], syntax(), *layer.cells, head_);
    if (layer.items.empty() && layer.epilogue.empty()) continue;
    std::vector<Node>& content = list_in(*written[i], syntax(), "objects").children;
    for (const ItemPtr& item : layer.items) {
      content.insert(content.end(), item->preamble.begin(), item->preamble.end());
      content.push_back(item->node);
    }
    content.insert(content.end(), layer.epilogue.begin(), layer.epilogue.end());
  }
  if (is_reframed_) {
    root.set("width", head_.width);
    root.set("height", head_.height);
    root.set("infinite", syntax() == Syntax::Json ? "false" : "0", Kind::Literal);
  }
  root.set("nextobjectid", static_cast<double>(next_id_));
  return document.text();
}

tiled::Reading MapFile::reading() const {
  tiled::Reading reading{.map = head_, .inputs = inputs_};
  std::vector<std::vector<tiled::Layer>*> open{&reading.map->layers};
  for (const Layer& layer : layers_) {
    open.resize(static_cast<std::size_t>(layer.depth) + 1);
    tiled::Layer& whole = open.back()->emplace_back(layer.head);
    open.push_back(&whole.layers);
    if (layer.kind == LayerKind::Tiles) whole.chunks = chunks_of(*layer.cells, head_);
    if (!source_) whole.line = 0;
    for (const ItemPtr& item : layer.items) {
      if (!item->fault.empty()) {
        reading.faults.push_back(item->fault);
        continue;
      }
      whole.objects.push_back(item->drawn);
      if (!source_) whole.objects.back().line = 0;
      std::ranges::copy(item->template_tilesets,
                        std::back_inserter(reading.map->template_tilesets));
    }
  }
  return reading;
}

void MapFile::set_file(fs::path sibling) {
  head_.file = std::move(sibling);
  touch();
}

void MapFile::set_cells(std::size_t layer, CellGrid cells) {
  layers_[layer].cells = std::make_shared<CellGrid>(std::move(cells));
  layers_[layer].cells_changed = true;
  touch();
}

Result<> MapFile::reframe(CellBox part) {
  const auto grids =
      static_cast<double>(std::ranges::count(layers_, LayerKind::Tiles, &Layer::kind));
  if (auto fits = check_cell_count(grids * cells_to_hold(part), head_); !fits) return fits;
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    if (layers_[i].kind != LayerKind::Tiles) continue;
    CellGrid kept;
    layers_[i].cells->for_each_in(part,
                                  [&](Cell cell, Gid gid) { kept.set(cell - part.corner(), gid); });
    set_cells(i, std::move(kept));
  }
  head_.width = part.width;
  head_.height = part.height;
  head_.infinite = false;
  is_reframed_ = true;
  touch();
  if (part.corner() == Cell{}) return {};

  const Point by{static_cast<double>(-part.x), static_cast<double>(-part.y)};
  for (const ItemPtr& item : items()) {
    if (!item->fault.empty()) continue;
    if (auto moved = reshape_item(item->id, item->figure.moved(by)); !moved) return moved;
  }
  if (std::ranges::count(layers_, LayerKind::Image, &Layer::kind) == 0) return {};
  tiled::Document frame = *frame_;
  const std::vector<Node*> written = layer_nodes(frame.root(), syntax());
  for (std::size_t i = layers_.size(); i-- > 0;) {
    if (layers_[i].kind != LayerKind::Image) continue;
    shift_layer(*written[i], {by.x * head_.tile_size.x, by.y * head_.tile_size.y});
  }
  return set_frame(std::move(frame));
}

void MapFile::clear() {
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    if (layers_[i].kind == LayerKind::Tiles) set_cells(i, {});
    layers_[i].items.clear();
  }
  next_id_ = 1;
  has_new_ids_ = false;
  touch();
}

Result<> MapFile::set_frame(tiled::Document frame) {
  tiled::Reading reading = tiled::read_past_faults(file(), frame.text());
  if (!reading.map) return fail(reading.faults.back());
  std::vector<Layer> fresh;
  flatten(std::move(reading.map->layers), 0, fresh);
  const auto written = layer_nodes(std::as_const(frame).root(), frame.syntax());
  double cells = 0;
  for (const Node* layer : written) {
    if (layer_tag(*layer, frame.syntax()) == "layer") cells += cells_to_hold({}, head_);
  }
  if (auto fits = check_cell_count(cells, head_); !fits) return fits;
  for (std::size_t i = 0; i < fresh.size(); ++i) {
    fresh[i].head.chunks.clear();
    if (i < layers_.size()) {
      layers_[i].head = std::move(fresh[i].head);
      continue;
    }
    fresh[i].kind = kind_of(layer_tag(*written[i], frame.syntax()));
    fresh[i].cells_changed = fresh[i].kind == LayerKind::Tiles;
    layers_.push_back(std::move(fresh[i]));
  }
  // Objects point into the tilesets that they were read with, so those stay.
  const std::vector<tiled::TilesetUse>& uses = reading.map->tilesets;
  head_.tilesets.insert(head_.tilesets.end(), uses.begin() + std::ssize(head_.tilesets),
                        uses.end());
  inputs_.merge(reading.inputs);
  frame_ = std::make_shared<tiled::Document>(std::move(frame));
  touch();
  return {};
}

Result<std::size_t> MapFile::add_layer(LayerKind kind, std::string_view name) {
  if (kind != LayerKind::Tiles && kind != LayerKind::Objects) {
    return fail("only a layer of tiles or of objects can be added");
  }
  return add_layer(new_layer(syntax(), kind == LayerKind::Tiles ? "layer" : "objectgroup", name));
}

Result<std::size_t> MapFile::add_layer(Node layer) {
  tiled::Document frame = *frame_;
  double id = std::max(1.0, whole_in(frame.root(), "nextlayerid"));
  for (const Node* old : layer_nodes(frame.root(), syntax()))
    id = std::max(id, whole_in(*old, "id") + 1);
  list_in(frame.root(), syntax(), "layers").children.push_back(std::move(layer));
  for (std::size_t i = layers_.size(); i < layer_nodes(frame.root(), syntax()).size(); ++i) {
    Node& added = *layer_nodes(frame.root(), syntax())[i];
    added.set("id", id++);
    // Its true cells are written when the map is.
    if (layer_tag(added, syntax()) == "layer") write_cells(added, syntax(), {}, {});
  }
  frame.root().set("nextlayerid", id);
  return set_frame(std::move(frame)).map([&] { return layers_.size() - 1; });
}

void MapFile::set_properties(Node properties) {
  tiled::Document frame = *frame_;
  erase(frame.root(), "properties");
  frame.root().children.insert(frame.root().children.begin(), std::move(properties));
  frame_ = std::make_shared<tiled::Document>(std::move(frame));
  touch();
}

const Node& MapFile::layer_node(std::size_t layer) const {
  return *layer_nodes(frame_->root(), syntax())[layer];
}

std::vector<const Node*> MapFile::tileset_nodes() const {
  const bool in_json = syntax() == Syntax::Json;
  const Node* list = in_json ? frame_->root().find("tilesets") : &frame_->root();
  std::vector<const Node*> nodes;
  if (list == nullptr) return nodes;
  for (const Node& child : list->children) {
    if (child.kind == Kind::Element && (in_json || child.name == "tileset"))
      nodes.push_back(&child);
  }
  return nodes;
}

Result<Gid> MapFile::add_tileset(Node tileset) {
  constexpr Gid kUnknownCount = 1U << 16U;  // for a sheet whose size is not declared
  Gid first = 1;
  for (const tiled::TilesetUse& use : head_.tilesets) {
    const std::vector<std::uint32_t> ids = tile_ids(*use.tileset);
    const bool is_unknown = !use.tileset->image.file.empty() && use.tileset->image.size.x <= 0;
    const Gid count = ids.empty() ? 1 : ids.back() + 1;
    first = std::max(first, use.first_gid + std::max(count, is_unknown ? kUnknownCount : 0));
  }
  tileset.set("firstgid", first);

  tiled::Document frame = *frame_;
  std::vector<Node>& list = list_in(frame.root(), syntax(), "tilesets").children;
  // In XML, Tiled needs a tileset before the layers that use it.
  const auto before = syntax() == Syntax::Json || layers_.empty()
                          ? list.end()
                          : list.begin() + (layer_nodes(frame.root(), syntax())[0] - list.data());
  const auto is_tileset = [](const Node& node) { return node.name == "tileset"; };
  const auto last = std::find_if(list.rbegin(), list.rend(), is_tileset).base();
  list.insert(std::max(before, last), std::move(tileset));
  return set_frame(std::move(frame)).map([&] { return first; });
}

}  // namespace handfast::edit
