#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/editor/background.hpp"
#include "client/editor/gui/dialogs.hpp"
#include "client/editor/gui/tile_images.hpp"
#include "client/editor/gui/viewport.hpp"
#include "common/authoring/edit/palette.hpp"
#include "common/authoring/edit/preview.hpp"
#include "common/authoring/edit/project.hpp"
#include "common/base/time.hpp"

namespace handfast::editor {

enum class Side : std::uint8_t { Plan, Street };

enum class Tool : std::uint8_t {
  Select,
  Brush,  // paints or places what is in hand
  Block,
  Fill,
  Eraser,
  Wire,
  NewStreet,
  Stitch,
  Split,
  Seam,
};

struct Overlays {
  bool grid = true;
  bool names = true;
  bool wires = true;
  bool edges = false;
  bool movers = true;
  bool bridges = true;
  bool light = false;
  bool reach = false;
};

struct Notice {
  std::string text;
  bool is_refusal = false;
  Micros given_at = 0;
};

// What stays as it is when another world is opened.
struct Desk {
  Dialogs dialogs;
  TileImages images;
  Notice notice;
  std::string hint;  // what the pointer would do, for this frame's status line

  edit::Swatch hand;                    // what the brush paints
  edit::Swatch last_tile;               // the last single tile that was in hand
  std::optional<edit::Swatch> carried;  // what is being dragged between panels
  bool is_over_palette = false;         // the pointer
  std::optional<edit::Clip> clipboard;

  Overlays overlays;
  double snap = 0.5;  // tiles; 0 is none
  bool shows_preview = true;
  bool has_large_preview = false;

  void tell(std::string text);
  // Says why, if it failed. Returns whether it worked.
  template <typename T>
  bool attempt(const Result<T>& result) {
    if (!result) refuse(result.error().message);
    return result.has_value();
  }
  void refuse(std::string why);
};

// One open world, and where the designer is in it. Panels read and change this, and send every edit
// to the project as a command.
class Studio {
 public:
  Studio(Desk& shared, edit::Project opened);

  Desk& desk;
  edit::Project project;

  Side side = Side::Street;
  Tool tool = Tool::Select;
  std::string street;     // the one that is open; empty only if there is none
  std::size_t layer = 0;  // in its map
  std::vector<edit::ObjectRef> selection;
  edit::CellBox marquee;        // the selected tiles
  std::optional<Point> cursor;  // the last place pressed on the street
  float seconds = 0;            // on the time slider
  bool is_time_running = false;
  Viewport plan_view{0.02, 40};
  Viewport street_view{0.1, 96};
  // Tiles that are nudged step by step are moved once, by the sum, and so harm nothing on the way.
  struct Nudges {
    std::uint64_t revision = 0;  // after the last of them
    edit::CellBox to;
    Point sum;
  } nudges;
  bool wants_fit = true;  // once the viewport knows its size

  // Null if there is no street, or its file cannot be read.
  [[nodiscard]] edit::MapPtr map() const;
  // The chosen layer, if it holds tiles.
  [[nodiscard]] std::optional<std::size_t> tile_layer() const;
  [[nodiscard]] Viewport& view() { return side == Side::Plan ? plan_view : street_view; }
  [[nodiscard]] bool is_selected(std::string_view map_name, edit::ItemId id) const;
  // The selected tiles and objects.
  [[nodiscard]] Result<edit::Clip> copy_selection() const;
  // What positions snap to. Ctrl turns it off.
  [[nodiscard]] double snap() const;
  // The cursor if it is in sight, or else the middle of the street's view.
  [[nodiscard]] Point focus() const;
  [[nodiscard]] Tick tick() const { return static_cast<Tick>(seconds * kTicksPerSecond); }

  void show(Side wanted);
  // Without changing sides.
  void choose_street(const std::string& name);
  void jump_to(const edit::ObjectRef& ref);
  void select(std::vector<edit::ObjectRef> refs);
  void take_in_hand(edit::Swatch swatch);

  // All edits from here until the mouse is released are one step.
  void stroke(std::string_view label);
  // The same, but each call takes back the edits since the first.
  void drag(std::string_view label);

  // Call it before each frame. It follows undo and reloads, and keeps the compiler going.
  void refresh();
  // Perhaps of an earlier revision.
  [[nodiscard]] const edit::Preview& compiled() const { return compiled_.value(); }
  [[nodiscard]] bool is_compiled() const { return compiled_.key() == project.revision(); }
  [[nodiscard]] bool has_news() const { return compiled_.has_news(); }
  const edit::Preview& compile_now();
  // The open street in compiled().world.
  [[nodiscard]] std::optional<StreetId> compiled_street() const;
  // Add it to a compiled position to get the map's.
  [[nodiscard]] Point origin() const;
  // Where runners who were put at that point of the open map would stand, as compiled.
  [[nodiscard]] Vec2 footing_near(Point point) const;

 private:
  void keep_compiling();

  edit::ItemId line_ = 0;  // the open street's, by which it is found again after a renaming
  bool has_seen_plan_ = false;
  bool has_seen_street_ = true;
  edit::Previewer previewer_;
  Background<std::uint64_t, edit::Preview> compiled_;  // after the previewer, which it uses
};

[[nodiscard]] inline Region region_of(edit::Bounds bounds) { return {bounds.min, bounds.max}; }
[[nodiscard]] Region region_of(edit::CellBox box);
[[nodiscard]] edit::Cell cell_at(Point point);
[[nodiscard]] Point corner_of(edit::Cell cell);
// With both cells in it.
[[nodiscard]] edit::CellBox cells_between(edit::Cell a, edit::Cell b);

}  // namespace handfast::editor
