#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "client/editor/studio.hpp"

namespace handfast::editor {

// All that can be put on a map: its tiles, and an object of each class.
class Kit {
 public:
  void show(Studio& studio);

 private:
  struct Shelf {
    std::string title;
    std::vector<edit::Swatch> swatches;
  };

  void stock_tiles(TileImages& images, const edit::MapFile& map);
  void show_tiles(Studio& studio) const;
  void show_objects(Studio& studio);

  std::vector<tiled::TilesetUse> stocked_;
  std::filesystem::path stocked_for_;
  std::vector<Shelf> tiles_;
  std::vector<edit::Swatch> objects_;  // by class
  std::string filter_;
};

// The first of the game's own tiles, which is plain stone.
[[nodiscard]] edit::Swatch first_swatch();

}  // namespace handfast::editor
