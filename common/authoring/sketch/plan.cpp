#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>

#include "common/authoring/sketch/sketch.hpp"
#include "common/authoring/text.hpp"

namespace handfast::sketch {
namespace {

constexpr double kUsualSide = 1'600;  // pixels
constexpr double kLargestUsualScale = 12;
constexpr double kMargin = 110;
constexpr double kLeastWidth = 1'040;  // for the legend
constexpr int kTilesBetweenTicks = 10;

// Neighbours differ, so that each seam shows.
constexpr std::array<Ink, 4> kStreetInks{{{0xFFFDF6}, {0xFFC46B}, {0x8CB8FF}, {0xFF9AD0}}};

struct Extent {
  PlanPoint min;
  PlanPoint max;
};

Extent extent_of(const World& world) {
  const PlanPoint first = world.street(0).path.at(0).position;
  Extent extent{first, first};
  for (const Street& street : world.streets()) {
    for (int x = 0; x <= street.size.x.floor(); ++x) {
      const PlanPoint point = street.path.at(x).position;
      extent.min = {std::min(extent.min.x, point.x), std::min(extent.min.y, point.y)};
      extent.max = {std::max(extent.max.x, point.x), std::max(extent.max.y, point.y)};
    }
  }
  return extent;
}

class PlanArtist {
 public:
  PlanArtist(const World& world, PlanPoint corner, PlanPoint tiles, double scale)
      : world_{world},
        corner_{corner},
        scale_{scale},
        sheet_{static_cast<int>(std::max(kLeastWidth, tiles.x * scale + 2 * kMargin)),
               static_cast<int>(tiles.y * scale + 2 * kMargin)} {}

  Sheet draw() && {
    const auto streets = world_.streets();
    const auto ink = [](std::size_t id) { return kStreetInks[id % kStreetInks.size()]; };
    for (std::size_t id = 0; id < streets.size(); ++id) draw_road(streets[id], ink(id));
    for (const Street& street : streets) draw_places(street);
    for (std::size_t id = 0; id < streets.size(); ++id) name_road(streets[id], ink(id));
    const Object& start = world_.object(world_.start());
    sheet_.label(at(world_.street(start.street), start.area.centre().x.to_double()), "start",
                 kCheckpointInk);
    sheet_.text({8, 8}, world_.name() + ", from above. Each street has its length and its height.",
                kChalk);
    sheet_.text({8, 32}, "Ticks are 10 tiles apart, on the camera's side.", kPencil);
    sheet_.text({560, 32}, "checkpoints", kCheckpointInk);
    sheet_.text({720, 32}, "alleys, gates and drops", kWayInk);
    return std::move(sheet_);
  }

 private:
  [[nodiscard]] Pixel at(const Street& street, double x) const {
    return Pixel{kMargin, kMargin} + (street.path.at(x).position - corner_) * scale_;
  }

  void draw_road(const Street& street, Ink ink) {
    const double length = street.size.x.to_double();
    const int pieces = static_cast<int>(std::ceil(length * std::min(1.0, scale_ / 3)));
    for (int piece = 0; piece < pieces; ++piece) {
      sheet_.line(at(street, length * piece / pieces), at(street, length * (piece + 1) / pieces), 3,
                  ink);
    }
    sheet_.arrow(at(street, length - 0.1), at(street, length), 3, ink);
    if (kTilesBetweenTicks * scale_ < 6) return;
    for (int x = 0; x < length; x += kTilesBetweenTicks) {
      const PlanPoint heading = street.path.at(x).heading;
      sheet_.line(at(street, x), at(street, x) + Pixel{-heading.y, heading.x} * 8, 1, ink);
    }
  }

  void draw_places(const Street& street) {
    for (const Object& object : street.objects) {
      if (object.kind != ObjectClass::Checkpoint) continue;
      sheet_.dot(at(street, object.area.centre().x.to_double()), 4, kCheckpointInk);
    }
    for (const Way& way : street.ways) {
      const Pixel here = at(street, way.area.centre().x.to_double());
      sheet_.dot(here, 6, kWayInk);
      sheet_.line(here, at(world_.street(way.to), way.far.centre().x.to_double()), 2, kWayInk);
      if (&world_.street(world_.object(way.object).street) != &street) continue;
      sheet_.label(here, spec_of(way.kind).name, kWayInk);
    }
  }

  void name_road(const Street& street, Ink ink) {
    using authoring::number_text;
    const double length = street.size.x.to_double();
    sheet_.label(at(street, length / 2),
                 street.name + " (" + number_text(length) + ", " +
                     number_text(street.base_height.to_double()) + ")",
                 ink);
  }

  const World& world_;
  PlanPoint corner_;
  double scale_;
  Sheet sheet_;
};

}  // namespace

Sheet draw_plan(const World& world, std::optional<double> scale) {
  const Extent extent = extent_of(world);
  const PlanPoint tiles = extent.max - extent.min + PlanPoint{1, 1};
  const double usual = std::min(kLargestUsualScale, kUsualSide / std::max(tiles.x, tiles.y));
  return PlanArtist{world, extent.min, tiles, scale_that_fits(scale.value_or(usual), tiles)}.draw();
}

}  // namespace handfast::sketch
