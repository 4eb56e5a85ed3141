// Alleys, gates, drops and other objects, as the plan places them.

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "common/authoring/audit.hpp"
#include "common/authoring/load_world.hpp"
#include "common/level/pack.hpp"
#include "tests/support/scratch.hpp"
#include "tests/unit/authoring/maps.hpp"

namespace handfast::test {
namespace {

using std::to_string;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Everything here is in tiles.
std::string object(const std::string& kind, const std::string& name, double x, double y,
                   const std::string& properties = {}, int width = 0, int height = 0) {
  return "<object type='" + kind + "' name='" + name + "' x='" + to_string(x * 32) + "' y='" +
         to_string(y * 32) + "' width='" + to_string(width * 32) + "' height='" +
         to_string(height * 32) + "'>" + properties + "</object>";
}

std::string line(const std::string& name, const std::vector<PlanPoint>& nodes, int height = 0) {
  std::string points;
  for (const PlanPoint node : nodes)
    points += to_string(node.x * 32) + "," + to_string(node.y * 32) + " ";
  return "<object type='street' name='" + name + "'>" + property("height", to_string(height)) +
         "<polyline points='" + points + "'/></object>";
}

class Junctions : public testing::Test {
 protected:
  // 40 by 8, with a floor at y = 7. `a` runs east from the origin, and has the start.
  void draw(const std::string& plan, const std::string& on_a = {}, const std::string& on_b = {}) {
    const std::string floor = shipped_tileset() + row_of(std::vector<std::uint32_t>(40, 1), 7);
    folder.write("a.tmx", map_of(floor + layer_of(kStart + on_a), 40));
    folder.write("b.tmx", map_of(floor + layer_of(on_b), 40));
    folder.write("plan.tmx", map_of(layer_of(line("a", {{0, 0}, {40, 0}}) + plan)));
  }
  World load() {
    auto world = load_world(folder.path());
    if (!world) throw std::runtime_error{world.error().message};
    return std::move(*world);
  }
  std::vector<std::string> faults() {
    authoring::Findings findings;
    if (const auto compiled = compile_world(folder.path(), findings)) audit(*compiled, findings);
    return findings.faults();
  }

  Scratch folder;
  std::string northwards = line("b", {{20.5, 0}, {20.5, -45}});
  std::string overlapping = line("b", {{20.3, 0.4}, {45, 0.4}, {65, -5}});
};

TEST_F(Junctions, AnAlleyOnAMapOrAPointOnThePlanNeedsNothingElse) {
  for (const bool is_on_plan : {false, true}) {
    draw(northwards + (is_on_plan ? object("Alley", "mouth", 20.6, -0.7) : ""),
         is_on_plan ? "" : object("alley", "mouth", 19, 3, {}, 3, 4));
    EXPECT_THAT(faults(), IsEmpty());
    const World world = load();
    ASSERT_EQ(world.street(0).ways.size(), 1U);
    const Way& in = world.street(0).ways[0];
    EXPECT_EQ(in.area, (Box{{19_fx, 3_fx}, {22_fx, 7_fx}}));
    EXPECT_EQ(in.far, (Box{{-3_fx, 3_fx}, {0_fx, 7_fx}}));
    EXPECT_TRUE(in.rightwards && !in.leftwards);
    const Way& out = world.street(1).ways.at(0);
    EXPECT_TRUE(out.to == 0 && out.leftwards && !out.rightwards);
    EXPECT_LT(length(world.street(1).path.at(0).position - PlanPoint{20.5, -1.5}), 0.001);
  }
}

TEST_F(Junctions, AtACrossroadsEveryHeadingTurns) {
  draw(line("b", {{20, 20}, {20, -20}}) + object("alley", "cross", 20, 0));
  const World world = load();
  for (const Street& street : world.streets()) {
    EXPECT_TRUE(street.ways.at(0).leftwards && street.ways.at(0).rightwards) << street.name;
  }
}

TEST_F(Junctions, AGatesOtherStreetIsLaidOnItsOwnToTheTile) {
  draw(overlapping + object("gate", "gate", 32, 0));
  EXPECT_THAT(faults(), IsEmpty());
  const World world = load();
  EXPECT_EQ(world.find_object("gate")->street, 0);
  EXPECT_EQ(world.street(0).ways.at(0).shift(), (Vec2{-20_fx, {}}));
  for (int x = 0; x <= 12; ++x) {
    EXPECT_LT(length(world.street(1).path.at(x).position - PlanPoint{20.0 + x, 0}), 0.01) << x;
  }
}

TEST_F(Junctions, ADropFindsTheStreetBelowAndSurvivesAPack) {
  draw(line("b", {{25, 15}, {25, -25}}, -12) + object("drop", "well", 25, 0));
  EXPECT_THAT(faults(), IsEmpty());
  const auto world = read_pack(write_pack(load()));
  ASSERT_TRUE(world) << world.error().message;
  EXPECT_EQ(world->street(0).ways.at(0).shift(), (Vec2{-10_fx, -12_fx}));
  EXPECT_THAT(world->street(1).ways, IsEmpty());
}

TEST_F(Junctions, AnObjectByAHairpinGoesToTheNearerLegAndStandsOnTheFloor) {
  draw(line("b", {{0, -20}, {14, -20}, {16, -22}, {14, -24}, {-8, -24}}) +
       object("lamp", "out", 5, -21) + object("lamp", "back", 5, -23, property("Y", "3")) +
       object("crate", "box", 9, 0.5, property("heavy", "true"), 2, 1) +
       object("hazard", "", 30, 0, {}, 2, 1));
  const World world = load();
  const Path& path = world.street(1).path;
  const Place out = world.find_object("out")->place();
  const Place back = world.find_object("back")->place();
  EXPECT_NEAR(out.position.x.to_double(), path.project({5, -21}), 0.001);
  EXPECT_NEAR(back.position.x.to_double(), path.project({5, -23}), 0.001);
  EXPECT_GT(back.position.x, out.position.x + 20_fx);
  EXPECT_TRUE(out.street == 1 && out.position.y == 7_fx && back.position.y == 3_fx);
  EXPECT_EQ(world.find_object("box")->area, (Box{{9_fx, 6_fx}, {11_fx, 7_fx}}));
  EXPECT_TRUE(world.find_object("box")->flag(Property::Heavy));
  EXPECT_EQ(bounds_of(world.street(0).blocks.back().shape), (Box{{30_fx, 6_fx}, {32_fx, 7_fx}}));
}

TEST_F(Junctions, FaultsNameTheirFileObjectAndCause) {
  struct Case {
    std::string plan, on_a, on_b, file, cause;
  };
  const auto mouth = [](const std::string& properties) {
    return object("alley", "way", 19, 3, properties, 3, 4);
  };
  const std::string gate = object("gate", "way", 26, 1, {}, 12, 6);
  const std::string wall = object("blocker", "", 0, 0, {}, 3, 7);
  const std::vector<Case> cases{
      {northwards, mouth(property("to", "bb")), "", "a.tmx", "not a street (the nearest is 'b')"},
      {northwards, mouth(property("to", "a")), "", "a.tmx", "cannot lead to its own street"},
      {northwards, mouth(property("at", "1, 2")), "", "a.tmx", "'at' must be one number"},
      {northwards, mouth(property("at", "20")), "", "a.tmx", "20 tiles away on the plan"},
      {northwards, mouth({}), wall, "a.tmx", "at x = 0 of 'b', and a runner here is inside"},
      {line("b", {{20, -30}, {20, -70}}), mouth({}), "", "a.tmx", "no other street passes within"},
      {line("b", {{20, -30}, {20, -70}}), mouth(property("to", "b")), "", "a.tmx",
       "passes 24 tiles"},
      {line("b", {{20, 0}, {20, -40}}, 9), mouth(property("to", "b")), "", "a.tmx",
       "lies below the map"},
      {line("b", {{1.5, 0}, {1.5, -40}}), object("alley", "way", 0, 3, {}, 3, 4), "", "a.tmx",
       "nobody can turn"},
      {overlapping, gate, wall, "a.tmx", "terrain differs, first at tile 20, 0"},
      {overlapping, object("gate", "way", 16, 1, {}, 12, 6), "", "a.tmx",
       "wholly within the length"},
      {northwards + object("lamp", "way", 60, 60), "", "", "plan.tmx", "name one in 'street'"},
      {northwards + object("lamp", "way", 5, 0, property("y", "up")), "", "", "plan.tmx",
       "'y' is 'up'"},
      {northwards + object("crate", "way", 5, 0), "", "", "plan.tmx", "a crate's sides"},
  };
  for (const Case& each : cases) {
    draw(each.plan, each.on_a, each.on_b);
    EXPECT_THAT(faults(), testing::Contains(AllOf(HasSubstr(each.file), HasSubstr("'way'"),
                                                  HasSubstr(each.cause))));
  }
}

TEST_F(Junctions, AStreetIsReachedByAWayThatLeadsToItOrByAnOpenCheckpoint) {
  const std::string above = line("b", {{25, 15}, {25, -25}}, 12) + object("drop", "well", 25, 0);
  draw(above);
  EXPECT_THAT(faults(), ElementsAre(HasSubstr("'b': no way leads to it")));
  draw(above, {}, object("checkpoint", "loft", 5, 7, property("open", "true")));
  EXPECT_THAT(faults(), IsEmpty());
}

}  // namespace
}  // namespace handfast::test
