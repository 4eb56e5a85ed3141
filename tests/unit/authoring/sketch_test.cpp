#include "common/authoring/sketch/sketch.hpp"

#include <gmock/gmock.h>

#include <cstdint>
#include <set>
#include <string>

#include "common/authoring/load_world.hpp"
#include "common/level/media.hpp"
#include "tests/support/scratch.hpp"
#include "tests/unit/authoring/maps.hpp"

namespace handfast::test {
namespace {

using sketch::Sheet;

World lone(const std::string& map) {
  Scratch folder;
  return load_world(folder.write("lane.tmx", map)).value();
}

Sheet sheet_of(const std::string& objects, const sketch::Framing& framing = {}) {
  const World world = lone(street_with(kStart + objects));
  return draw_street(world, world.street(0), framing);
}

// At the usual scale.
std::uint32_t colour_on_tile(const Sheet& sheet, double x, double y) {
  return sheet.colour_at(static_cast<int>(56 + 24 * x), static_cast<int>(88 + 24 * y));
}

TEST(Sketch, AStreetShowsItsTerrainAndOnlyItsExposedEdges) {
  const std::string more =
      "<object type='hazard' x='320' y='192' width='32' height='32'/>"
      "<object type='blocker' x='384' y='192' width='32' height='32'/>";
  const Sheet sheet = sheet_of(more);
  EXPECT_EQ(colour_on_tile(sheet, 8.5, 2.5), sketch::kPaper.rgb);
  EXPECT_EQ(colour_on_tile(sheet, 8.5, 7), sketch::kChalk.rgb);
  EXPECT_NE(colour_on_tile(sheet, 12.5, 7), sketch::kChalk.rgb) << "that edge is buried";
  EXPECT_EQ(colour_on_tile(sheet, 12.5, 6.5), colour_on_tile(sheet, 8.5, 7.5));
  const std::set colours{colour_on_tile(sheet, 8.5, 7.5), colour_on_tile(sheet, 10.5, 6.5),
                         sketch::kPaper.rgb};
  EXPECT_EQ(colours.size(), 3);
  EXPECT_EQ(colour_on_tile(sheet_of(more, {.from = 9}), 1.5, 6.5),
            colour_on_tile(sheet, 10.5, 6.5));
}

TEST(Sketch, WiresAndNamesShow) {
  const auto with = [](const std::string& name, const std::string& source) {
    return sheet_of("<object name='lever' type='lever' x='128' y='128'/><object name='" + name +
                    "' type='timer' x='448' y='128'>" + property("wired_to", source) + "</object>");
  };
  EXPECT_NE(colour_on_tile(with("t", "lever"), 9.5, 3), colour_on_tile(with("t", ""), 9.5, 3));
  EXPECT_NE(with("t", "").png(), with("é", "").png());
}

TEST(Sketch, TheLargestStreetIsDrawnSmallerToFit) {
  const World world = lone(map_of(layer_of(kStart), 10'000, 8));
  const Sheet sheet = sketch::draw_street(world, world.street(0), {.scale = 128});
  EXPECT_NEAR(sheet.size().x, sketch::kMaxSide, 100);
  EXPECT_NEAR(sketch::scale_that_fits(128, {1'000, 1'000}), 4, 1e-9);
}

TEST(Sketch, ThePlanIsAPngOfTheSheetsSize) {
  const World world = lone(street_with(kStart));
  const Sheet sheet = sketch::draw_plan(world);
  EXPECT_EQ(sheet.colour_at(110 + 14 * 12, 110), sketch::kChalk.rgb);
  const MediaHeader header = read_media_header(sheet.png()).value();
  EXPECT_EQ(header.width, sheet.size().x);
  EXPECT_EQ(header.height, sheet.size().y);
}

}  // namespace
}  // namespace handfast::test
