#include <gmock/gmock.h>

#include "common/authoring/audit.hpp"
#include "common/authoring/load_world.hpp"
#include "common/base/random.hpp"
#include "common/level/pack.hpp"
#include "common/math/shapes.hpp"
#include "tests/support/scratch.hpp"
#include "tests/unit/authoring/maps.hpp"

namespace handfast::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::UnorderedElementsAre;

// Tiles of the shipped set.
constexpr std::uint32_t kStone = 1;
constexpr std::uint32_t kLowerLeft = 2;
constexpr std::uint32_t kGentleRise = 6;
constexpr std::uint32_t kOneWay = 11;
constexpr std::uint32_t kRoughIce = 52;
constexpr std::uint32_t kThorns = 57;
constexpr std::uint32_t kCancel = 62;

class Loading : public testing::Test {
 protected:
  World load(const std::filesystem::path& path) {
    auto world = load_world(path, &warnings);
    if (!world) throw std::runtime_error{world.error().message};
    return std::move(*world);
  }
  World lone(const std::string& map) { return load(folder.write("lane.tmx", map)); }
  Street street_of(const std::string& content) {
    return lone(map_of(content + layer_of(kStart))).street(0);
  }
  Street tiles(const std::vector<std::uint32_t>& cells) {
    return street_of(shipped_tileset() + row_of(cells, 0));
  }
  void plan(const std::string& streets) { folder.write("plan.tmx", map_of(layer_of(streets))); }
  std::vector<std::string> faults() {
    authoring::Findings findings;
    if (const auto compiled = compile_world(folder.path(), findings)) audit(*compiled, findings);
    return findings.faults();
  }

  Scratch folder;
  std::vector<std::string> warnings;
};

TEST_F(Loading, ALoneMapWithNoCheckpointStartsOnItsFirstFloor) {
  const World world = lone(street_with(""));
  EXPECT_EQ(world.name(), "lane");
  EXPECT_EQ(world.object(world.start()).area.foot(), (Vec2{3_fx, 7_fx}));
  EXPECT_EQ(world.street(0).blocks.size(), 1);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("no checkpoint")));
  EXPECT_THAT(load_world(folder.write("bare.tmx", map_of(""))).error().message,
              HasSubstr("bare.tmx: it has no checkpoint and no floor"));
}

TEST_F(Loading, TilesMeanWhatTheirTilesetSays) {
  const Street street = tiles({kRoughIce, 0, kGentleRise, kGentleRise + 1, 0, kOneWay, kThorns});
  EXPECT_THAT(street.edges, IsSupersetOf({Edge{{0_fx, 0_fx}, {1_fx, 0_fx}, {Material::Ice, true}},
                                          Edge{{2_fx, 1_fx}, {4_fx, 0_fx}},
                                          Edge{{5_fx, 0_fx}, {6_fx, 0_fx}, {}, true}}));
  EXPECT_EQ(street.edges.size(), 8);
  const Box thorns{{6_fx, 0_fx}, {7_fx, 1_fx}};
  EXPECT_THAT(street.blocks, Contains(Block{make_shape({}, thorns, kNoSolidSides), {}, 1}));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Loading, FlipsTurnShapesAndSolidSides) {
  using namespace tiled;
  EXPECT_EQ(tiles({kLowerLeft | kFlippedAcross}).edges, tiles({kLowerLeft + 1}).edges);
  EXPECT_EQ(tiles({kLowerLeft | kFlippedDown}).edges, tiles({kLowerLeft + 2}).edges);
  EXPECT_EQ(tiles({kLowerLeft | kFlippedDiagonally}).edges, tiles({kLowerLeft + 3}).edges);
  EXPECT_THAT(tiles({kOneWay | kFlippedDown}).edges,
              ElementsAre(Edge{{1_fx, 1_fx}, {0_fx, 1_fx}, {}, true}));
  // A quarter turn clockwise.
  EXPECT_THAT(tiles({kOneWay | kFlippedDiagonally | kFlippedAcross}).edges,
              ElementsAre(Edge{{1_fx, 0_fx}, {1_fx, 1_fx}, {}, true}));
}

TEST_F(Loading, ACancelTileTakesOnlyTheEdgesThatFaceIt) {
  const Street street = tiles({kStone, kCancel, kStone});
  EXPECT_EQ(street.edges.size(), 6);
  EXPECT_THAT(street.edges, testing::Not(Contains(Edge{{1_fx, 0_fx}, {1_fx, 1_fx}})));
}

TEST_F(Loading, LayersSayWhichPlainTilesAreSolid) {
  const auto solid = [&](const std::string& group, const std::string& layer) {
    return !street_of("<tileset firstgid='1' tilewidth='32' tileheight='32'/><group " + group +
                      ">" + row_of({1}, 0, layer) + "</group>")
                .blocks.empty();
  };
  EXPECT_TRUE(solid("", "name='Collisions 2' visible='0'"));
  EXPECT_TRUE(solid("class='Solid'", ""));
  EXPECT_FALSE(solid("", "name='Tile Layer 1'"));
  EXPECT_FALSE(solid("", "name='non-solid'"));
  EXPECT_FALSE(solid("class='scenery'", "name='solid'"));
}

TEST_F(Loading, WithNothingMarkedSolidTheGroundIsGuessedAndSaidSo) {
  const std::string drawn = "<tileset firstgid='1' tilewidth='32' tileheight='32'/>" +
                            row_of({1, 1, 1, 1}, 0, "name='stars'") + row_of({1}, 1) +
                            row_of({1, 1}, 2, "name='Tile Layer 1'");
  EXPECT_THAT(street_of(drawn).blocks,
              ElementsAre(Block{polygon_of({{0_fx, 2_fx}, {2_fx, 3_fx}})}));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("the layer 'Tile Layer 1' is taken")));
  EXPECT_THAT(street_of(drawn + row_of({1}, 5, "name='Platforms'")).blocks,
              ElementsAre(Block{polygon_of({{0_fx, 5_fx}, {1_fx, 6_fx}})}));
}

TEST_F(Loading, ACollisionShapesMissingTemplateMattersOnlyOnceItsTileIsUsed) {
  const std::string tileset = "<tileset firstgid='1'><tile id='1'>" +
                              layer_of("<object template='gone.tx'/>") + "</tile></tileset>";
  EXPECT_THAT(street_of(tileset + row_of({1}, 0)).blocks, IsEmpty());
  folder.write("lane.tmx", map_of(tileset + row_of({2}, 0) + layer_of(kStart)));
  EXPECT_THAT(faults(), Contains(HasSubstr("gone.tx")));
}

TEST_F(Loading, AnInfiniteMapReachesAsFarAsItsTiles) {
  const World world = lone(
      "<map tilewidth='32' tileheight='32' infinite='1'>" + shipped_tileset() +
      "<layer><data><chunk x='-16' y='-2' width='10' height='1'>0,1,1,1,1,1,1,1,1,1</chunk></data>"
      "</layer>" +
      layer_of("<object type='checkpoint' x='-448' y='-64'/>") + "</map>");
  EXPECT_EQ(world.street(0).size, (Vec2{9_fx, 9_fx}));
  EXPECT_EQ(world.object(world.start()).area.foot(), (Vec2{1_fx, 8_fx}));
}

TEST_F(Loading, TerrainObjectsFollowTheirOffsetsAndTurns) {
  EXPECT_THAT(street_of("<group offsetx='32'><objectgroup offsety='64'><object type='blocker' "
                        "x='64' width='96' height='32' rotation='90'/></objectgroup></group>")
                  .edges,
              Contains(Edge{{2_fx, 2_fx}, {3_fx, 2_fx}}));
  const auto barricade = [&](const std::string& acts) {
    return street_of(layer_of("<object type='barricade'>" + property("acts_as", acts) +
                              "<polyline points='64,0 0,32'/></object>"))
        .edges;
  };
  const Edge facing_up{{0_fx, 1_fx}, {2_fx, 0_fx}, {}, true};
  const Edge facing_down{facing_up.to, facing_up.from, {}, true};
  EXPECT_THAT(barricade("floor"), ElementsAre(facing_up));
  EXPECT_THAT(barricade("ceiling"), ElementsAre(facing_down));
  EXPECT_THAT(barricade("left_wall"), ElementsAre(facing_down));
  EXPECT_THAT(barricade("right_wall"), ElementsAre(facing_up));
  const auto edges_of = [&](const std::string& outline) {
    return street_of(
               layer_of("<object type='blocker' width='96' height='64'>" + outline + "</object>"))
        .edges.size();
  };
  EXPECT_EQ(edges_of("<ellipse/>"), 12);
  EXPECT_EQ(edges_of("<capsule/>"), 12);
  EXPECT_EQ(edges_of("<polygon points='0,0 0,64 64,64 64,32 32,32 32,0'/>"), 6);
}

TEST_F(Loading, ObjectsReadAsPeopleTypeThem) {
  const World world = lone(street_with(
      kStart + ("<object id='3' class=' LEVER '/><object name=' crank ' type='winch'/>"
                "<object name='gate' type='Door' x='96' y='32' width='32' height='64'>" +
                property("Slide X", " +2.5 ") + property("SECONDS", "2", "int") +
                property("needsAll", "True") + property("wired_to", "crank , lane_3,") +
                property("slide_z", "1") +
                "</object>"
                "<object name='span' type='bridge'>" +
                property("cut_by", "3", "object") + property("side", "Left") +
                "<polyline points='320,64 64,32'/></object>"
                "<object name='box' type='crate' gid='21' x='64' y='224'/><object type='crte'/>")));
  const Object& gate = *world.find_object("gate");
  EXPECT_EQ(gate.area, (Box{{3_fx, 1_fx}, {4_fx, 3_fx}}));
  EXPECT_EQ(gate.number(Property::SlideX), 2.5_fx);
  EXPECT_EQ(gate.ticks(Property::Seconds), 120);
  EXPECT_TRUE(gate.flag(Property::NeedsAll));
  EXPECT_EQ(gate.wires.size(), 2);
  const Object& span = *world.find_object("span");
  EXPECT_THAT(span.points, ElementsAre(Vec2{2_fx, 1_fx}, Vec2{10_fx, 2_fx}));
  EXPECT_EQ(span.wires.at(0).source, world.find_object("lane_3")->id);
  EXPECT_EQ(span.whole(Property::Side), 1);
  EXPECT_EQ(world.find_object("box")->area, (Box{{2_fx, 6_fx}, {3_fx, 7_fx}}));
  EXPECT_THAT(warnings, IsSupersetOf({HasSubstr("'slide_z' (the nearest is 'slide_x')"),
                                      HasSubstr("'crte' is unknown (the nearest is 'crate')")}));
}

TEST_F(Loading, ATrackIsBakedEvenlyAndALoopCloses) {
  const World world = lone(street_with(
      "<object name='lift' type='platform'><polygon points='0,0 200,0 200,90 0,150'/></object>"));
  const Object& lift = *world.find_object("lift");
  EXPECT_NEAR(lift.spacing.to_double(), 0.125, 0.001);
  EXPECT_EQ(lift.points.front(), lift.points.back());
  for (std::size_t i = 1; i < lift.points.size(); ++i) {
    ASSERT_NEAR(length(lift.points[i] - lift.points[i - 1]).to_double(), 0.125, 0.001);
  }
}

TEST_F(Loading, ASeamShowsNeitherOnThePlanNorUnderfoot) {
  folder.write("a.tmx", street_with(kStart));
  folder.write("b.tmx", street_with(""));
  folder.write("C.TMX", street_with(""));
  plan(road("c", "1100,-300 1500,-900") + road("b", "440,-100 480,-110 900,-100", "c") +
       road("a", "0,0 200,0 440,-100", "b"));
  const World world = load(folder.path());
  for (const Street& street : world.streets()) {
    const auto is_wall = [](const Edge& edge) { return edge.from.x == edge.to.x; };
    EXPECT_EQ(std::ranges::count_if(street.edges, is_wall), street.name == "b" ? 0 : 1);
    if (!street.at_end) continue;
    const PathPoint end = street.path.at(16);
    const Path& next = world.street(street.at_end->to).path;
    EXPECT_EQ(next.at(0).position, end.position);
    EXPECT_NEAR(dot(next.at(0).heading, end.heading), 1, 1e-12);
    for (int x = 0; x < 16; ++x) EXPECT_GT(next.at(x).heading.x, 0) << "it doubles back";
  }
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("'c': 'b' ends"), HasSubstr("moved there"))));
}

TEST_F(Loading, CheckListsEveryFaultWithItsPlace) {
  folder.write(
      "a.tmx",
      street_with(std::string{kStart} +
                  "\n<object id='1' name='start' type='marker'/>"
                  "\n<object id='2' type='timer'>" +
                  property("wired_to", "levr") +
                  "</object>"
                  "\n<object id='3' type='checkpoint' x='64' y='256'/>"
                  "\n<object id='4' type='checkpoint' x='-64' y='224'/>"
                  "\n<object id='5' type='checkpoint' x='320' y='64'/>"
                  "<object type='hazard' x='300' y='200' width='40' height='24'/>"
                  "\n<object id='6' type='plate' width='9' height='9'>" +
                  property("weight", "9") +
                  "</object>"
                  "\n<object id='7' type='crate' width='320' height='32'/>"
                  "\n<object id='8' type='blocker'><polygon points='0,0 64,64 64,0 0,99'/></object>"
                  "\n<object id='9' type='lamp' x='1e300'/>"));
  folder.write("b.tmx", street_with("<object name='lever' type='lever'/>"));
  plan(road("a", "0,0 128,0 192,64 128,128 0,128", "d") + "\n" +
       road("b", "0,0 128,0 192,-64 128,-128 0,-128"));
  EXPECT_THAT(
      faults(),
      UnorderedElementsAre(
          HasSubstr("a.tmx:3: object 1 'start': its name is already taken"),
          HasSubstr("a.tmx:4: object 2: it is wired to 'levr', which is not a switch (the nearest "
                    "is 'lever')"),
          HasSubstr("a.tmx:5: object 3: a runner here is inside a solid"),
          HasSubstr("a.tmx:6: object 4: a runner here has no floor"),
          HasSubstr("a.tmx:7: object 5: a runner here touches a hazard"),
          HasSubstr("a.tmx:8: object 6: 'weight' is '9', and must be a whole number from 1 to 8"),
          HasSubstr("a.tmx:9: object 7: a crate's sides"),
          HasSubstr("a.tmx:10: object 8: its outline crosses itself"),
          HasSubstr("a.tmx:11: object 9: it lies more than 64 tiles outside"),
          HasSubstr("plan.tmx:2: object 0 'a': 'next' is 'd', which is not a street"),
          AllOf(HasSubstr("plan.tmx:2"), HasSubstr("hides the runners")),
          HasSubstr("plan.tmx:3: object 0 'b': no way leads to it")));
}

TEST_F(Loading, AMissingOrOverlongMapIsTheOnlyFault) {
  EXPECT_THAT(faults(), ElementsAre(HasSubstr("no plan.tmx")));
  folder.write("b.tmx",
               street_with("<object type='timer'>" + property("wired_to", "x") + "</object>"));
  plan(road("a", "0,0 512,0", "b") + road("b", "512,0 999,0"));
  EXPECT_THAT(faults(), ElementsAre(HasSubstr("a.tmx")));
  folder.write("a.tmx", map_of("", 10001, 8));
  EXPECT_THAT(faults(), ElementsAre(HasSubstr("a.tmx: a street must be from 8 to 10000 tiles")));
}

TEST_F(Loading, AnyNumberInAMapGivesAWorldOrOneLine) {
  const std::string sound = map_of(
      "<tileset firstgid='1' tilewidth='32' tileheight='32'><tileoffset x='0' y='0'/><tile "
      "id='0'>" +
      layer_of("<object x='0' width='32' height='16' rotation='0'/>") + "</tile></tileset>" +
      row_of({1, 1, 1, 1}, 1, "offsetx='0'") +
      layer_of("<object id='1' gid='1' x='200' y='96' width='64' rotation='30'/>"
               "<object type='blocker'><polygon points='0,0 0,64 64,64 32,32 40,0'/></object>"
               "<object type='hazard' x='300' width='40' height='9'><capsule/></object>"
               "<object type='barricade' x='9'><polyline points='0,0 64,9'/></object>"
               "<object type='bridge' y='9'><polyline points='0,0 99,9'/></object>"
               "<object type='platform'><polygon points='0,0 64,0 9,64'/></object>"
               "<object type='door' width='9' height='9'>" +
               property("seconds", "1") + "</object>"));
  const std::array numbers{"0",      "-1",         "1e-320", "1e-9", "1e308",
                           "-1e308", "4294967295", "70000",  ""};
  int loaded = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Random random{seed};
    std::string text = sound;
    for (int edits = random.between(1, 3); edits > 0; --edits) {
      const auto from = text.find_first_of("0123456789", random.next() % text.size());
      if (from == std::string::npos) continue;
      text.replace(from, text.find_first_not_of("0123456789", from) - from,
                   numbers.at(random.next() % numbers.size()));
    }
    if (const auto world = load_world(folder.write("lane.tmx", text))) {
      ++loaded;
    } else {
      ASSERT_THAT(world.error().message, testing::ContainsRegex("^[^\n]*lane.tmx[^\n]+$")) << seed;
    }
  }
  EXPECT_GT(loaded, 40);
}

TEST_F(Loading, TheYardPacksTheSameHoweverItIsNamed) {
  const Pack pack = write_pack(load(source_path("assets/worlds/yard")));
  EXPECT_EQ(write_pack(load(source_path("assets/worlds/yard/"))).manifest, pack.manifest);
  EXPECT_EQ(write_pack(load(source_path("assets/worlds/yard/./plan.tmx"))).manifest, pack.manifest);
  EXPECT_EQ(write_pack(read_pack(pack).value()).manifest, pack.manifest);
}

}  // namespace
}  // namespace handfast::test
