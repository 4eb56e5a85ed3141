#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/authoring/edit/figure.hpp"
#include "common/authoring/edit/grid.hpp"
#include "common/authoring/tiled/document.hpp"

namespace handfast::edit {

// Tiled's id of an object. It is unique in its map, and outlasts undo and redo.
using ItemId = std::int64_t;

// An object on a map.
struct Item {
  ItemId id = 0;
  std::optional<ObjectClass> kind;
  Figure figure;
  tiled::Object drawn;  // as the loader reads it, in pixels, with all that it inherits
  std::string fault;    // why the loader cannot read it, in which case it is only kept

  tiled::Node node;                   // as it is written
  std::vector<tiled::Node> preamble;  // comments and unknown elements that stand before it
  std::vector<std::shared_ptr<const tiled::Tileset>> template_tilesets;  // kept for drawn.tile
};

using ItemPtr = std::shared_ptr<const Item>;

enum class LayerKind : std::uint8_t { Tiles, Objects, Image, Group };

struct Layer {
  LayerKind kind = LayerKind::Tiles;
  int depth = 0;      // how many groups hold it
  tiled::Layer head;  // its name, look, offset in pixels and so on, without its content
  std::shared_ptr<const CellGrid> cells = std::make_shared<CellGrid>();
  std::vector<ItemPtr> items;

  bool cells_changed = false;         // or else they are written as they were read
  std::vector<tiled::Node> epilogue;  // what stands after its last object
};

// A Tiled map in a form that is quick to change, and that writes back all that it was read with.
// A copy shares the tiles, the objects and the rest of the file with its original.
class MapFile {
 public:
  // Opens the tilesets and templates that it names.
  [[nodiscard]] static Result<MapFile> parse(std::string text, const std::filesystem::path& file);

  [[nodiscard]] const std::filesystem::path& file() const { return head_.file; }
  [[nodiscard]] tiled::Syntax syntax() const { return frame_->syntax(); }
  // Its tile size, tilesets and so on, without its layers.
  [[nodiscard]] const tiled::Map& head() const { return head_; }
  // The cells that make the street. The corner is at 0 unless the map is infinite, and the compiled
  // street's coordinates are the map's less that corner.
  [[nodiscard]] CellBox bounds() const;
  // Depth first, in the order of drawing.
  [[nodiscard]] std::span<const Layer> layers() const { return layers_; }
  // The tile layer that is most likely the terrain.
  [[nodiscard]] std::optional<std::size_t> terrain_layer() const;
  [[nodiscard]] std::vector<ItemPtr> items() const;
  // Null if there is none.
  [[nodiscard]] ItemPtr find(ItemId id) const;
  [[nodiscard]] std::size_t layer_of(ItemId id) const;
  // That of the next object to be added.
  [[nodiscard]] ItemId next_id() const { return next_id_; }
  // No two maps that differ have the same one, so what is made from a map may be cached by it.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  // The tilesets and templates that it was read with.
  [[nodiscard]] const tiled::Inputs& inputs() const { return inputs_; }

  // In the stable order of `format`, or the very text that it was parsed from if it is unchanged.
  [[nodiscard]] std::string text() const;
  // What the loader would read from text().
  [[nodiscard]] tiled::Reading reading() const;

  // The rest is for commands, which change a copy and hand it to Project::put().
  void set_file(std::filesystem::path sibling);
  void set_cells(std::size_t layer, CellGrid cells);
  // The map becomes this part of itself, which may reach past its edges, and is no longer infinite.
  [[nodiscard]] Result<> reframe(CellBox part);
  // Takes away every tile and object, and numbers objects from 1 again.
  void clear();
  [[nodiscard]] Result<std::size_t> add_layer(LayerKind kind, std::string_view name);
  // Takes a <tileset> or its JSON, and returns the first gid that it is given.
  [[nodiscard]] Result<Gid> add_tileset(tiled::Node tileset);
  // Each as it is written, in the order of head().tilesets.
  [[nodiscard]] std::vector<const tiled::Node*> tileset_nodes() const;
  [[nodiscard]] const tiled::Node& root_node() const { return frame_->root(); }
  // Replaces the map's own <properties>, or their JSON.
  void set_properties(tiled::Node properties);
  [[nodiscard]] const tiled::Node& layer_node(std::size_t layer) const;
  // Takes a layer with no content, written in this map's syntax, and puts it on top.
  [[nodiscard]] Result<std::size_t> add_layer(tiled::Node layer);

  // An object is changed as it is written, and then read again as the loader would.
  [[nodiscard]] Result<ItemId> add_item(std::size_t layer, tiled::Node node, const Figure& figure);
  [[nodiscard]] Result<> rewrite_item(ItemId id, tiled::Node node);
  [[nodiscard]] Result<> reshape_item(ItemId id, const Figure& figure);
  void remove_item(ItemId id);

 private:
  MapFile() = default;

  void touch();
  void write_missing_ids();
  [[nodiscard]] ItemPtr* slot_of(ItemId id);
  [[nodiscard]] Result<Item> read_item(tiled::Node node, const Layer& layer) const;
  void take_objects(tiled::Node& written, Layer& layer, std::vector<tiled::Object> drawn);
  void number_items();
  // Reads the tilesets and the layers' heads again from a changed frame.
  [[nodiscard]] Result<> set_frame(tiled::Document frame);

  std::shared_ptr<const tiled::Document> frame_;  // the file, less its objects
  std::shared_ptr<const std::string> source_;     // null once it is changed
  tiled::Map head_;
  tiled::Inputs inputs_;
  std::vector<Layer> layers_;
  ItemId next_id_ = 1;
  bool has_new_ids_ = false;
  bool is_reframed_ = false;
  std::uint64_t revision_ = 0;
};

// `wanted` if it is given, or else the top layer of objects that the game reads, which is added if
// there is none.
[[nodiscard]] Result<std::size_t> object_layer(MapFile& map, std::optional<std::size_t> wanted);

using MapPtr = std::shared_ptr<const MapFile>;

}  // namespace handfast::edit
