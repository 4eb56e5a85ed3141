#include "common/authoring/edit/palette.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string_view>
#include <system_error>
#include <utility>

#include "common/authoring/edit/step.hpp"
#include "common/authoring/edit/words.hpp"
#include "common/authoring/edit/written.hpp"
#include "common/authoring/text.hpp"
#include "common/os/files.hpp"
#include "common/os/folders.hpp"

namespace handfast::edit {
namespace {

namespace fs = std::filesystem;
using authoring::quote;

constexpr std::string_view kFormat = "handfast-palette";
constexpr int kVersion = 1;
// It needs no path, so a palette of the game's tiles works wherever the game is.
constexpr std::string_view kGamesTileset = "terrain";

constexpr std::array<std::pair<char, std::uint32_t>, 3> kFlips{
    {{'h', tiled::kFlippedAcross}, {'v', tiled::kFlippedDown}, {'d', tiled::kFlippedDiagonally}}};

class Reader {
 public:
  explicit Reader(fs::path file) : file_{std::move(file)} {}

  Palette read(Lines& lines) && {
    lines.check_header(kFormat, kVersion);
    while (auto words = lines.next()) {
      read_line(*words);
      words->finish();
    }
    return std::move(palette_);
  }

 private:
  void read_line(Words& words) {
    if (words.take("title")) {
      palette_.title = words.word("a title");
    } else if (words.take("tileset")) {
      TileRef& tileset = tilesets_[words.word("a key")];
      tileset = {tiled::find_file(file_, words.word("a path"))};
      if (words.more()) tileset.embedded_name = words.word({});
    } else if (words.take("swatch")) {
      std::string label = words.word("a label");
      const Cell size = words.size();
      palette_.swatches.push_back({std::move(label), {size.x, size.y}});
    } else if (words.take("tiles")) {
      Cell cell = words.cell();
      for (; words.more(); ++cell.x) clip().tiles.push_back({cell, tile_from(words.word({}))});
    } else if (words.take("object")) {
      read_object(words);
    } else {
      refuse(quote(words.peek()) + " is not 'title', 'tileset', 'swatch', 'tiles' or 'object'");
    }
  }

  void read_object(Words& words) {
    ClipObject each{{words.word("a class")}};
    if (words.take("named")) each.object.name = words.word("a name");
    if (words.take("called")) each.known_as = words.word("a name");
    if (words.take("tile")) each.tile = tile_from(words.word("a tile"));
    each.object.figure = read_figure(words);
    if (each.tile) each.object.figure.shape = Shape::Tile;
    each.object.settings = words.settings();
    clip().objects.push_back(std::move(each));
  }

  Clip& clip() {
    if (palette_.swatches.empty()) refuse("a 'swatch' must come first");
    return palette_.swatches.back().clip;
  }

  TileRef tile_from(std::string_view word) {
    const std::vector<std::string_view> parts = authoring::split(word, ":");
    if (parts.size() != 2 && parts.size() != 3)
      refuse(quote(word) + " is not a tile, such as terrain:0");
    const auto found = tilesets_.find(std::string{parts[0]});
    if (found == tilesets_.end() && parts[0] != kGamesTileset)
      refuse("there is no tileset " + quote(parts[0]));
    TileRef tile = found != tilesets_.end() ? found->second : TileRef{need(terrain_tileset())};
    const int id = Words{parts[1]}.whole("a tile");
    if (id < 0) refuse("a tile's number cannot be negative");
    tile.id = static_cast<std::uint32_t>(id);
    for (const char letter : parts.size() == 3 ? parts[2] : "") {
      const auto flip = std::ranges::find(kFlips, letter, &std::pair<char, std::uint32_t>::first);
      if (flip == kFlips.end()) refuse("a tile's flips are h, v and d");
      tile.id |= flip->second;
    }
    return tile;
  }

  fs::path file_;
  Palette palette_;
  std::map<std::string, TileRef> tilesets_;
};

class Writer {
 public:
  explicit Writer(const fs::path& file) : folder_{file.parent_path()} {}

  std::string write(const Palette& palette) && {
    head_ = std::string{kFormat} + " " + std::to_string(kVersion) + "\ntitle " +
            word_text(palette.title) + "\n";
    for (const auto& [label, clip] : palette.swatches) {
      body_ += "\nswatch " + word_text(label) + " " + std::to_string(clip.width) + "x" +
               std::to_string(clip.height);
      write_tiles(clip.tiles);
      for (const ClipObject& each : clip.objects) write_object(each);
      body_ += '\n';
    }
    return head_ + body_;
  }

 private:
  std::string tile_text(const TileRef& tile) {
    std::string key{kGamesTileset};
    std::error_code ignored;
    if (!tile.embedded_name.empty() || !fs::equivalent(tile.tileset, terrain_, ignored)) {
      const auto [known, is_new] =
          keys_.try_emplace({tile.tileset, tile.embedded_name}, keys_.size() + 1);
      key = std::to_string(known->second);
      if (is_new) {
        head_ += "tileset " + key + " " + word_text(path_from(folder_, tile.tileset)) +
                 (tile.embedded_name.empty() ? "" : " " + word_text(tile.embedded_name)) + "\n";
      }
    }
    std::string flips;
    for (const auto& [letter, bit] : kFlips) {
      if ((tile.id & bit) != 0) flips += letter;
    }
    return key + ":" + std::to_string(tile.id & tiled::kGidBits) +
           (flips.empty() ? "" : ":" + flips);
  }

  // A line for each run in a row.
  void write_tiles(std::vector<ClipTile> tiles) {
    std::ranges::stable_sort(tiles, {}, [](const ClipTile& each) {
      return std::pair{each.cell.y, each.cell.x};
    });
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      const Cell cell = tiles[i].cell;
      if (i == 0 || cell != tiles[i - 1].cell + Cell{1, 0}) {
        body_ += "\n  tiles " + std::to_string(cell.x) + "," + std::to_string(cell.y);
      }
      body_ += " " + tile_text(tiles[i].tile);
    }
  }

  void write_object(const ClipObject& each) {
    const NewObject& object = each.object;
    body_ += "\n  object " + word_text(object.class_name);
    if (!object.name.empty()) body_ += " named " + word_text(object.name);
    if (object.name.empty() && !each.known_as.empty())
      body_ += " called " + word_text(each.known_as);
    if (each.tile) body_ += " tile " + tile_text(*each.tile);
    body_ += " " + figure_text(object.figure);
    for (const auto& [name, value] : object.settings) {
      // A designer's own property may be called anything.
      const bool is_plain = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") > name.size();
      body_ += " " + (is_plain ? name : word_text(name)) + "=" + word_text(value);
    }
  }

  fs::path folder_;
  fs::path terrain_ = terrain_tileset().value_or(fs::path{});
  std::map<std::pair<fs::path, std::string>, std::size_t> keys_;
  std::string head_;
  std::string body_;
};

}  // namespace

Result<Palette> load_palette(const fs::path& file) {
  const auto text = os::read_text(file, kMaxPaletteBytes);
  if (!text) return fail(text.error());
  Lines lines{*text};
  auto palette = attempt([&] { return Reader{in_full(file)}.read(lines); });
  if (palette) return palette;
  return fail(tiled::location(file, lines.number()) + ": " + palette.error().message);
}

Result<> save_palette(const Palette& palette, const fs::path& file) {
  const std::string text = Writer{in_full(file)}.write(palette);
  if (text.size() <= kMaxPaletteBytes) return os::write_text(file, text);
  return fail("cannot write " + file.string() + ": it would be larger than " +
              std::to_string(kMaxPaletteBytes >> 20U) + " MiB");
}

std::vector<fs::path> palettes_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry{folder, error}, end; entry != end; entry.increment(error)) {
    if (entry->path().extension() == kPaletteEnding) files.push_back(entry->path());
  }
  std::ranges::sort(files);
  return files;
}

std::vector<fs::path> shipped_palettes() {
  const auto assets = os::assets_folder();
  return assets ? palettes_in(*assets / "palettes") : std::vector<fs::path>{};
}

}  // namespace handfast::edit
