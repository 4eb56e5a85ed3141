#pragma once

#include <cstddef>
#include <cstdint>

#include "common/level/ids.hpp"
#include "common/level/terrain.hpp"

namespace handfast {

// What a query passes through.
struct Ignoring {
  EntityId self = kNoEntity;     // a crate, and the crates that rest on it
  EntityId support = kNoEntity;  // what carries the body
  bool thin_floors = false;
  bool crates = false;
};

// A solid that can move, appear or vanish: a whole prop, or one segment of it. Every tick makes
// them all anew, so a box or a line is held as two points, and not as a Polygon.
struct Piece {
  enum class Form : std::uint8_t {
    Box,      // its bounds
    Line,     // `from` to `to`, solid only from the side on which that is a floor
    Outline,  // a closed polygon
  };

  EntityId owner = kNoEntity;
  StreetId street = 0;
  Surface surface;
  Box bounds;
  Vec2 from;
  Vec2 to;
  const Polygon* outline = nullptr;
  Vec2 motion;                    // during this tick
  Fixed rise;                     // the most that its top has come up during this tick
  EntityId rests_on = kNoEntity;  // for a crate
  Form form = Form::Box;
  bool is_crate = false;
  bool stops_only_crates = false;
  bool is_under_way = false;  // a door, platform or wall that has not come to rest

  [[nodiscard]] bool is_ignored(Ignoring ignoring) const {
    return owner == ignoring.self || owner == ignoring.support || (is_crate && ignoring.crates) ||
           (rests_on != kNoEntity && rests_on == ignoring.self) ||
           (stops_only_crates && ignoring.self == kNoEntity);
  }

  // Solid all round, so that it has an inside that nothing may enter.
  [[nodiscard]] bool is_closed() const { return form != Form::Line; }

  // Whether part of the box is inside it. Touching is not enough.
  [[nodiscard]] bool holds_part_of(Box box) const {
    if (form == Form::Outline) return overlaps(*outline, box);
    return form == Form::Box && overlaps(bounds, box);
  }

  // Calls visit(from, to) for each solid edge, clockwise.
  void for_each_edge(auto&& visit) const {
    if (form == Form::Line) {
      visit(from, to);
    } else if (form == Form::Box) {
      const Vec2 top_right{bounds.max.x, bounds.min.y};
      const Vec2 bottom_left{bounds.min.x, bounds.max.y};
      visit(bounds.min, top_right);
      visit(top_right, bounds.max);
      visit(bounds.max, bottom_left);
      visit(bottom_left, bounds.min);
    } else {
      for (std::size_t i = 0; i < outline->count; ++i) {
        visit(outline->edge_start(i), outline->edge_end(i));
      }
    }
  }
};

}  // namespace handfast
