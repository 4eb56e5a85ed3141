#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "common/authoring/sketch/sketch.hpp"
#include "common/authoring/text.hpp"
#include "common/level/ways.hpp"
#include "common/sim/prop_shapes.hpp"

namespace handfast::sketch {
namespace {

using authoring::number_text;

constexpr double kUsualScale = 24;
constexpr Pixel kTopLeftMargin{56, 88};
constexpr Pixel kMargins = kTopLeftMargin + Pixel{40, 44};
constexpr double kLeastWidth = 1'040;  // for the legend

// In the order of Material.
constexpr std::array<std::pair<const char*, Ink>, 4> kMaterials{
    {{"stone", {0x4A5494}}, {"grass", {0x3A7858}}, {"sand", {0xA48A58}}, {"ice", {0x5E9CB8}}}};
constexpr Ink kHazardInk{0xD64868};
constexpr Ink kOneWayInk{0xFFE45C};
constexpr Ink kRoughInk{0xC88CFF};
constexpr Ink kSwitchInk{0xFFA51F};
constexpr Ink kPropInk{0xFF9AD0};
constexpr Ink kStoryInk{0x8FD8FF};

// A rectangle that only says where something applies. Many may lie over one stretch.
bool is_zone(const Object& object) {
  using enum ObjectClass;
  constexpr std::array kZones{Trigger, Line, Hint, Ending, Section, Dark, DamageEffect};
  return std::ranges::count(kZones, object.kind) > 0 && object.area.size().x > Fixed{};
}

// What a reviewer would otherwise have to look up.
std::string details_of(const Object& object) {
  constexpr std::size_t kMostLetters = 20;
  std::string details;
  for (const PropertySpec& property : spec_of(object.kind).properties) {
    const std::string_view text = object.text(property.key);
    if (property.type != PropertyType::Text || text.empty() || is_way(object.kind)) continue;
    details += ", " + std::string{property.name} + ": " +
               std::string{text.substr(0, kMostLetters)} +
               (text.size() > kMostLetters ? "..." : "");
  }
  if (object.flag(Property::Solo)) details += ", solo";
  return object.flag(Property::Global) ? details + ", global" : details;
}

Ink ink_of(const Object& object) {
  using enum ObjectClass;
  if (object.kind == Checkpoint || object.kind == Section) return kCheckpointInk;
  if (object.kind == Line || object.kind == Hint || object.kind == Figure) return kStoryInk;
  if (spec_of(object.kind).is_switch) return kSwitchInk;
  const bool is_spot = spec_of(object.kind).geometry == Geometry::Spot;
  return is_spot || object.kind == ObjectClass::Dark ? kPencil : kPropInk;
}

// The least of 1, 5, 10, 50 and so on tiles that is at least `pixels` long.
int round_step(double pixels, double scale) {
  int step = 1;
  for (bool by_five = true; step * scale < pixels; by_five = !by_five) step *= by_five ? 5 : 2;
  return step;
}

class StreetArtist {
 public:
  StreetArtist(const World& world, const Street& street, double from, PlanPoint tiles, double scale)
      : world_{world},
        street_{street},
        from_{from},
        tiles_{tiles},
        scale_{scale},
        sheet_{static_cast<int>(std::max(kLeastWidth, tiles.x * scale + kMargins.x)),
               static_cast<int>(tiles.y * scale + kMargins.y)} {}

  Sheet draw() && {
    for (const Block& block : street_.blocks) draw_block(block);
    draw_grid();
    draw_heading();
    for (const Edge& edge : street_.edges) draw_edge(edge);
    for (const Object& object : street_.objects) draw_object(object);
    for (const Object& object : street_.objects) draw_wires(object);
    for (const Way& way : street_.ways) draw_way(way);
    for (const Object& object : street_.objects) name_object(object);
    name_seams();
    return std::move(sheet_);
  }

 private:
  [[nodiscard]] Pixel at(double x, double y) const {
    return kTopLeftMargin + Pixel{x - from_, y} * scale_;
  }
  [[nodiscard]] Pixel at(Vec2 place) const { return at(place.x.to_double(), place.y.to_double()); }

  void label(Vec2 anchor, const std::string& words, Ink ink) {
    const double x = at(anchor).x;
    if (x >= 0 && x <= sheet_.size().x) sheet_.label(at(anchor), words, ink);
  }

  void draw_grid() {
    const int fine = round_step(8, scale_);
    const int named = round_step(80, scale_);
    const auto ink = [&](int tile) { return kPencil.faded(tile % named == 0 ? 0.3 : 0.1); };
    for (int x = static_cast<int>(std::ceil(from_ / fine)) * fine; x <= from_ + tiles_.x;
         x += fine) {
      sheet_.fill_box(at(x, 0), at(x, tiles_.y) + Pixel{1, 0}, ink(x));
      if (x % named != 0) continue;
      const std::string number = std::to_string(x);
      sheet_.text(at(x, tiles_.y) + Pixel{-Sheet::width_of(number) / 2, 12}, number, kPencil);
    }
    for (int y = 0; y <= tiles_.y; y += fine) {
      sheet_.fill_box(at(from_, y), at(from_ + tiles_.x, y) + Pixel{0, 1}, ink(y));
      if (y % named == 0) sheet_.text({8, at(0, y).y - 7}, std::to_string(y), kPencil);
    }
  }

  void draw_block(const Block& block) {
    std::vector<Pixel> corners;
    for (std::size_t i = 0; i < block.shape.count; ++i)
      corners.push_back(at(block.shape.corners[i]));
    const Ink material = kMaterials.at(static_cast<std::size_t>(block.surface.material)).second;
    if (block.damage > 0) {
      sheet_.fill(corners, kHazardInk);
    } else {
      sheet_.fill(corners, material.faded(block.shape.is_closed() ? 1 : 0.4));
    }
  }

  // A one-way edge has ticks on the side from which it is solid.
  void draw_edge(const Edge& edge) {
    const Ink ink = edge.one_way ? kOneWayInk : edge.surface.rough ? kRoughInk : kChalk;
    const Pixel from = at(edge.from);
    const Pixel along = at(edge.to) - from;
    sheet_.line(from, from + along, std::clamp(scale_ / 10, 1.0, 3.0), ink);
    if (!edge.one_way) return;
    const Pixel outward = Pixel{along.y, -along.x} * (6 / length(along));
    const int ticks = static_cast<int>(length(along) / 12);
    for (int tick = 0; tick < ticks; ++tick) {
      const Pixel root = from + along * ((tick + 0.5) / ticks);
      sheet_.line(root, root + outward, 1, ink);
    }
  }

  void draw_box(Box box, Ink ink) {
    sheet_.fill_box(at(box.min), at(box.max), ink.faded(0.2));
    sheet_.outline_box(at(box.min), at(box.max), 2, ink);
    sheet_.keep_labels_off(at(box.min), at(box.max));
  }

  void draw_object(const Object& object) {
    if (is_way(object.kind)) return;
    const Ink ink = ink_of(object);
    const std::vector<Vec2>& points = object.points;
    if (!points.empty()) {
      for (std::size_t i = 1; i < points.size(); ++i) {
        sheet_.line(at(points[i - 1]), at(points[i]), 2, ink);
      }
      sheet_.dot(at(points.front()), 4, ink);
      sheet_.dot(at(points.back()), 4, ink);
    } else if (is_zone(object)) {
      sheet_.fill_box(at(object.area.min), at(object.area.max), ink.faded(0.05));
      sheet_.outline_box(at(object.area.min), at(object.area.max), 1, ink.faded(0.7));
    } else if (spec_of(object.kind).geometry == Geometry::Area) {
      draw_box(object.area, ink);
    } else {
      sheet_.line(at(object.area.foot()), at(top_of(object)), 2, ink);
      sheet_.dot(at(top_of(object)), 5, ink);
      sheet_.keep_labels_off(at(top_of(object)) - Pixel{5, 5},
                             at(object.area.foot()) + Pixel{5, 0});
    }
    if (object.kind == ObjectClass::Platform) {
      const Vec2 size{object.number(Property::Width), object.number(Property::Height)};
      draw_box(box_on(points.front() + Vec2{{}, size.y}, size), ink);
    }
    if (object.kind == ObjectClass::Door || object.kind == ObjectClass::ShiftingWall)
      draw_slide(object, ink);
    if (object.kind == ObjectClass::LightLedge) {
      sheet_.line(at(object.area.min), at({object.area.max.x, object.area.min.y}), 3, kOneWayInk);
    }
  }

  // Where it ends up.
  void draw_slide(const Object& object, Ink ink) {
    const auto box_of = object.kind == ObjectClass::Door ? door_box : wall_box;
    const Box moved = box_of(object, {.on = true, .since = 0}, travel_time(object));
    if (moved.min == object.area.min) return;
    sheet_.outline_box(at(moved.min), at(moved.max), 1, ink.faded(0.6));
    sheet_.arrow(at(object.area.centre()), at(moved.centre()), 1, ink);
  }

  static Vec2 top_of(const Object& object) {
    if (!object.points.empty()) return object.points.front();
    const bool is_spot = spec_of(object.kind).geometry == Geometry::Spot;
    return is_spot ? object.area.foot() - Vec2{{}, 1_fx}
                   : Vec2{object.area.centre().x, object.area.min.y};
  }

  static Vec2 socket_of(const Object& object) {
    return spec_of(object.kind).geometry == Geometry::Area ? object.area.centre() : top_of(object);
  }

  void draw_wires(const Object& object) {
    for (const Wire& wire : object.wires) {
      const Object& source = world_.object(wire.source);
      const Pixel to = at(socket_of(object));
      if (source.street == object.street) {
        sheet_.arrow(at(socket_of(source)), to, 1.5, kSwitchInk);
        continue;
      }
      sheet_.arrow(to - Pixel{24, 24}, to, 1.5, kSwitchInk);
      label(socket_of(object), "from " + source.name + " on " + world_.street(source.street).name,
            kSwitchInk);
    }
  }

  void draw_way(const Way& way) {
    draw_box(way.area, kWayInk);
    const Pixel middle = at(way.area.centre());
    if (way.leftwards) sheet_.arrow(middle, middle - Pixel{20, 0}, 2, kWayInk);
    if (way.rightwards) sheet_.arrow(middle, middle + Pixel{20, 0}, 2, kWayInk);
    if (way.kind == ObjectClass::Drop) sheet_.arrow(middle, middle + Pixel{0, 20}, 2, kWayInk);
    label({way.area.centre().x, way.area.min.y},
          title_of(world_.object(way.object)) + " to " + world_.street(way.to).name + " at " +
              std::to_string(way.far.centre().x.floor()),
          kWayInk);
  }

  // A name that the compiler made up says nothing.
  [[nodiscard]] std::string title_of(const Object& object) const {
    const std::string kind{spec_of(object.kind).name};
    const std::string prefix = world_.street(object.street).name + "_";
    const bool is_made_up =
        object.name.starts_with(prefix) &&
        object.name.find_first_not_of("0123456789", prefix.size()) == std::string::npos;
    const std::string marks = details_of(object);
    return is_made_up ? kind + marks : object.name + " (" + kind + marks + ")";
  }

  void name_object(const Object& object) {
    if (!is_way(object.kind)) label(top_of(object), title_of(object), ink_of(object));
  }

  void name_seams() {
    const auto name = [&](const Seam& seam, Fixed x, const char* before, const char* after) {
      sheet_.line(at({x, Fixed{}}), at({x, street_.size.y}), 2, kWayInk.faded(0.6));
      label({x, Fixed{}}, before + world_.street(seam.to).name + after, kWayInk);
    };
    if (street_.at_start) name(*street_.at_start, {}, "< ", "");
    if (street_.at_end) name(*street_.at_end, street_.size.x, "", " >");
  }

  void draw_heading() {
    sheet_.text({8, 8},
                street_.name + ": " + number_text(street_.size.x.to_double()) + " by " +
                    number_text(street_.size.y.to_double()) + " tiles, at height " +
                    number_text(street_.base_height.to_double()),
                kChalk);
    sheet_.keep_labels_off({}, {kLeastWidth, 52});
    Pixel pen{8, 32};
    const auto explain = [&](const char* words, Ink ink, double thickness) {
      sheet_.fill_box(pen + Pixel{0, 7 - thickness / 2}, pen + Pixel{14, 7 + thickness / 2}, ink);
      sheet_.text(pen + Pixel{20, 0}, words, kPencil);
      pen.x += Sheet::width_of(words) + 30;
    };
    for (const auto& [words, ink] : kMaterials) explain(words, ink, 14);
    explain("hazard", kHazardInk, 14);
    explain("solid", kChalk, 3);
    explain("one way", kOneWayInk, 3);
    explain("rough", kRoughInk, 3);
    explain("wire", kSwitchInk, 3);
    explain("way", kWayInk, 3);
    explain("story", kStoryInk, 3);
  }

  const World& world_;
  const Street& street_;
  double from_;
  PlanPoint tiles_;
  double scale_;
  Sheet sheet_;
};

}  // namespace

double scale_that_fits(double wanted, PlanPoint tiles) {
  return std::min(
      {wanted, kMaxSide / std::max(tiles.x, tiles.y), std::sqrt(kMaxPixels / (tiles.x * tiles.y))});
}

Sheet draw_street(const World& world, const Street& street, const Framing& framing) {
  const double from = framing.from.value_or(0);
  const double length = street.size.x.to_double();
  const PlanPoint tiles{std::min(framing.to.value_or(length), length) - from,
                        street.size.y.to_double()};
  const double scale = scale_that_fits(framing.scale.value_or(kUsualScale), tiles);
  return StreetArtist{world, street, from, tiles, scale}.draw();
}

}  // namespace handfast::sketch
