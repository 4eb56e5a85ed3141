#include "common/authoring/edit/painting.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>
#include <vector>

#include "common/authoring/edit/step.hpp"
#include "common/level/limits.hpp"

namespace handfast::edit {
namespace {

// One layer's cells, as a command changes them.
class Canvas {
 public:
  Canvas(Project& project, std::string_view map, std::size_t layer)
      : project_{project},
        map_{copy_of(project, map)},
        layer_{layer},
        cells_{cells_of(map_, layer)} {
    if (!map_.head().infinite) return;
    // It may grow as far as a street can.
    const CellBox used = reach_;
    const Cell room{std::max(0, kMaxStreetLength - used.width),
                    std::max(0, kMaxStreetHeight - used.height)};
    reach_ = {used.x - room.x, used.y - room.y, used.width + 2 * room.x, used.height + 2 * room.y};
  }

  [[nodiscard]] const MapFile& map() const { return map_; }
  [[nodiscard]] CellBox reach() const { return reach_; }
  [[nodiscard]] Gid at(Cell cell) const { return cells_.at(cell); }

  void set(Cell cell, Gid gid) {
    if ((gid & tiled::kGidBits) == 0) gid = 0;
    if (!reach_.holds(cell) || cells_.at(cell) == gid) return;
    if (gid != 0 && tiled::find_tile(map_.head().tilesets, gid).tileset == nullptr) {
      refuse("no tileset has tile " + std::to_string(gid & tiled::kGidBits));
    }
    cells_.set(cell, gid);
    has_changed_ = true;
  }

  void finish() {
    if (!has_changed_) return;
    map_.set_cells(layer_, std::move(cells_));
    project_.put(std::move(map_));
  }

 private:
  static const CellGrid& cells_of(const MapFile& map, std::size_t layer) {
    if (layer >= map.layers().size() || map.layers()[layer].kind != LayerKind::Tiles) {
      refuse("that is not a layer of tiles");
    }
    return *map.layers()[layer].cells;
  }

  Project& project_;
  MapFile map_;
  std::size_t layer_;
  CellGrid cells_;
  CellBox reach_ = map_.bounds();
  bool has_changed_ = false;
};

Result<> on_canvas(Project& project, std::string_view label, std::string_view map,
                   std::size_t layer, auto&& work) {
  return as_step(project, label, [&] {
    Canvas canvas{project, map, layer};
    work(canvas);
    canvas.finish();
  });
}

}  // namespace

Result<> paint(Project& project, std::string_view map, std::size_t layer,
               std::span<const Dab> dabs) {
  return on_canvas(project, "Paint", map, layer, [&](Canvas& canvas) {
    for (const Dab& dab : dabs) canvas.set(dab.cell, dab.gid);
  });
}

Result<> paint_line(Project& project, std::string_view map, std::size_t layer, Cell from, Cell to,
                    Gid gid) {
  return on_canvas(project, gid == 0 ? "Erase" : "Paint", map, layer, [&](Canvas& canvas) {
    const Cell run = to - from;
    const int steps = std::max({std::abs(run.x), std::abs(run.y), 1});
    for (int step = 0; step <= steps; ++step) {
      const auto part = [&](double whole) {
        return static_cast<int>(std::lround(whole * step / steps));
      };
      canvas.set(from + Cell{part(run.x), part(run.y)}, gid);
    }
  });
}

Result<> fill(Project& project, std::string_view map, std::size_t layer, CellBox box, Gid gid) {
  return on_canvas(project, gid == 0 ? "Erase" : "Fill", map, layer, [&](Canvas& canvas) {
    intersection(box, canvas.reach()).for_each([&](Cell cell) { canvas.set(cell, gid); });
  });
}

Result<> flood(Project& project, std::string_view map, std::size_t layer, Cell from, Gid gid) {
  return on_canvas(project, "Flood", map, layer, [&](Canvas& canvas) {
    const CellBox bounds = canvas.map().bounds();
    const Gid old = canvas.at(from);
    if (!bounds.holds(from)) return;
    canvas.set(from, gid);
    if (canvas.at(from) == old) return;
    std::vector<Cell> waiting{from};
    while (!waiting.empty()) {
      const Cell cell = waiting.back();
      waiting.pop_back();
      for (const Cell side : {Cell{0, 1}, Cell{0, -1}, Cell{1, 0}, Cell{-1, 0}}) {
        const Cell next = cell + side;
        if (!bounds.holds(next) || canvas.at(next) != old) continue;
        canvas.set(next, gid);
        waiting.push_back(next);
      }
    }
  });
}

Result<Gid> use_tile(Project& project, std::string_view map, const TileRef& tile) {
  return as_step(project, "Add tileset", [&] {
    MapFile changed = copy_of(project, map);
    const Gid gid = need(adopt_tile(changed, tile));
    project.put(std::move(changed));
    return gid;
  });
}

Result<std::size_t> add_layer(Project& project, std::string_view map, LayerKind kind,
                              std::string_view name) {
  return as_step(project, "Add layer", [&] {
    MapFile changed = copy_of(project, map);
    const std::size_t layer = need(changed.add_layer(kind, name));
    project.put(std::move(changed));
    return layer;
  });
}

}  // namespace handfast::edit
