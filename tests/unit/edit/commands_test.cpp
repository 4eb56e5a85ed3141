#include <vector>

#include "common/authoring/edit/clip.hpp"
#include "common/authoring/edit/nodes.hpp"
#include "common/authoring/edit/painting.hpp"
#include "common/authoring/edit/streets.hpp"
#include "common/authoring/load_world.hpp"
#include "common/level/districts.hpp"
#include "common/sim/save/save.hpp"
#include "common/sim/step.hpp"
#include "tests/unit/edit/desk.hpp"

namespace handfast::edit {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// It starts where the lane ends, is 4 taller, and its floor meets the lane's.
const std::string kMill = R"(
street mill 24x16 height=-1
course after lane straight 6 left 45 16
fill 0,13 24x3 #
place lever mill_lever 4,13
street lane next=mill
)";

TEST(Painting, ALineHasNoGapsAndStopsAtTheEdgeOfTheMap) {
  Desk desk;
  must(paint_line(desk.project, "lane", 0, {-2, 0}, {4, 2}, 1));
  EXPECT_EQ(desk.picture({-2, 0, 8, 3}), "......../..###.../.....##.");
}

TEST(Painting, AFloodKeepsWithinItsWalls) {
  Desk desk;
  desk.edit("picture 0,0\n.#..\n..#.\n###.\nend\nflood 0,0 ice");
  EXPECT_EQ(desk.picture({0, 0, 4, 3}), "o#../oo#./###.");
  desk.edit("flood 1,1 ice\nflood 0,2 .");
  EXPECT_EQ(desk.picture({0, 0, 4, 3}), "o#../oo../....");
}

TEST(Painting, ALayerOfObjectsAndAMapWithNoTilesetAreRefused) {
  Desk desk;
  EXPECT_THAT(refusal(fill(desk.project, "lane", 1, {0, 0, 1, 1}, 1)),
              HasSubstr("not a layer of tiles"));
  const std::size_t layer = must(add_layer(desk.project, kPlan, LayerKind::Tiles, "ground"));
  EXPECT_THAT(refusal(fill(desk.project, kPlan, layer, {0, 0, 1, 1}, 1)), HasSubstr("no tileset"));
}

TEST(History, AGestureIsOneStepAndAnEditThatChangesNothingIsNone) {
  Desk desk;
  desk.project.begin_gesture("Stroke");
  for (int x = 0; x < 3; ++x) must(fill(desk.project, "lane", 0, {x, 0, 1, 1}, 1));
  desk.project.end_gesture();
  must(fill(desk.project, "lane", 0, {0, 0, 3, 1}, 1));
  EXPECT_EQ(desk.project.undo_label(), "Stroke");
  ASSERT_TRUE(desk.project.undo());
  EXPECT_EQ(desk.picture({0, 0, 3, 1}), "...");
  ASSERT_TRUE(desk.project.redo());
  EXPECT_EQ(desk.picture({0, 0, 3, 1}), "###");
  EXPECT_FALSE(desk.project.redo());
}

TEST(History, ACancelledGestureAndARefusedCommandLeaveNothingAndKeepTheRedo) {
  Desk desk;
  desk.edit("fill 0,0 1x1 #");
  desk.project.undo();
  const MapPtr before = desk.project.map("lane");
  desk.project.begin_gesture("Stroke");
  must(fill(desk.project, "lane", 0, {0, 0, 2, 1}, 1));
  desk.project.rewind_gesture();
  desk.project.end_gesture();
  EXPECT_THAT(desk.refused("fill 0,0 3x1 #\nplace crate 1,1 heavy=very"),
              HasSubstr("true or false"));
  EXPECT_EQ(desk.project.map("lane"), before);
  ASSERT_TRUE(desk.project.redo());
  EXPECT_EQ(desk.picture({0, 0, 3, 1}), "#..");
}

TEST(Objects, EveryClassCanBePlacedWithItsUsualFigureAndItsDefaults) {
  Desk desk;
  for (const ClassSpec& spec : object_classes()) {
    const auto refs = must(paste(desk.project, "lane", {}, clip_of(spec.kind), {20, 2}));
    ASSERT_EQ(desk.project.item(refs.at(0))->kind, spec.kind);
    for (const Setting& row : settings_of(desk.project, refs[0])) {
      EXPECT_EQ(refusal(set_property(desk.project, refs[0], row.spec->name, row.value)),
                "it was not refused")
          << spec.name;
    }
  }
}

TEST(Objects, PropertiesAreCheckedAgainstTheClassTable) {
  Desk desk;
  desk.edit("place platform lift 5,5 9,5 Material=ICE speed=2.50");
  EXPECT_EQ(desk.value("lift", "material"), "ice");
  EXPECT_EQ(desk.world().find_object("lift")->number(Property::Speed), 2.5_fx);
  EXPECT_THAT(desk.refused("set lift sped=2"), HasSubstr("the nearest is 'speed'"));
  EXPECT_THAT(desk.refused("set lift speed=99"), HasSubstr("from 0.25 to 15"));
  EXPECT_THAT(desk.refused("place line 1,1 text=\"a\\nb\""), HasSubstr("one line"));
  EXPECT_THAT(desk.refused("place lamp lift 1,1"), HasSubstr("already taken"));
  desk.edit("unset lift speed");
  EXPECT_EQ(desk.value("lift", "speed"), "3");
}

TEST(Objects, AFigureReadsBackAsItWasGiven) {
  Desk desk;
  desk.edit("place blocker rock 1,1 2x2");
  for (const Figure& figure :
       {Figure{Shape::Ellipse, {3, 4}, {2, 1}, 90}, Figure::dot({1.5, 2}),
        Figure::line({{1, 1}, {4, 1}, {4, 3}}, true), Figure::box({-1, 2}, {3, 1})}) {
    must(reshape(desk.project, desk.ref("rock"), figure));
    EXPECT_EQ(desk.figure("rock"), figure);
  }
}

TEST(Objects, RenamingAndRemovingKeepTheWiresTrueOnEveryStreet) {
  Desk desk{kLane + kMill};
  desk.edit(R"(place lever other 8,10
               place door gate 12,10 wired_to=other
               wire mill_lever gate
               place section 20,4 4x6 from=start
               rename mill_lever handle
               rename start beginning)");
  EXPECT_EQ(desk.value("gate", "wired_to"), "other, handle");
  EXPECT_EQ(desk.value("lane_4", "from"), "beginning");
  EXPECT_EQ(desk.world().find_object("gate")->wires.size(), 2U);
  desk.edit("remove other");
  EXPECT_EQ(desk.value("gate", "wired_to"), "handle");
  EXPECT_THAT(desk.refused("wire beginning gate"), HasSubstr("not a switch"));
  desk.edit("unwire handle gate");
  EXPECT_TRUE(desk.world().find_object("gate")->wires.empty());
}

TEST(Clips, PastedObjectsGetNewNamesAndAreWiredToEachOther) {
  Desk desk{kLane + kMill};
  desk.edit(R"(fill 10,8 2x1 ice
               place lever 10.5,10
               place door gate 12,10 wired_to=lane_2,mill_lever
               copy 10,5 4x5
               street mill
               fill 13,12 1x1 #
               paste 10,8)");
  EXPECT_EQ(desk.picture({10, 11, 4, 2}, "mill"), "oo../...#");
  EXPECT_EQ(desk.figure("gate_2"), Figure::box({11.5, 10}, {1, 3}));
  EXPECT_EQ(desk.value("gate_2", "wired_to"), "mill_2, mill_lever");
  EXPECT_EQ(desk.world().find_object("mill_2")->kind, ObjectClass::Lever);
}

TEST(Clips, AnUnnamedObjectThatGoesToAnotherStreetKeepsItsNameAndItsWires) {
  Desk desk{kLane + kMill};
  desk.edit(
      "place lever 8,10\nplace door gate 12,10 wired_to=lane_2\nplace crate 20,10 global=true");
  desk.edit("street mill\nmove lane_2 9,13");
  const ObjectRef crate = desk.ref("lane_4");
  const Clip clip = must(copy(desk.project, "lane", {}, {}, {&crate, 1}));
  must(remove_objects(desk.project, {&crate, 1}));
  must(paste(desk.project, "mill", {}, clip, {12, 12}));
  const World& world = desk.world();
  EXPECT_EQ(world.object(world.find_object("gate")->wires.at(0).source).place(),
            (Place{1, {9_fx, 13_fx}}));
  EXPECT_EQ(desk.ref("lane_4").map, "mill");
}

TEST(Clips, ASwitchThatIsCutAndPastedIsWiredAgainButACopyIsNot) {
  Desk desk;
  desk.edit(
      "place lever handle 8,10\nplace door gate 12,10 wired_to=handle\ncopy 7,8 2x2\nremove "
      "handle");
  EXPECT_EQ(desk.value("gate", "wired_to"), "");
  desk.project.undo();
  desk.edit(
      "place lever handle 8,10\nplace door gate 12,10 wired_to=handle\ncopy 7,8 2x2\nremove "
      "handle\npaste 20,8\npaste 30,8");
  EXPECT_EQ(desk.value("gate", "wired_to"), "handle");
}

TEST(Nodes, NewOnesAppearByTheirNeighbours) {
  Desk desk;
  desk.edit(
      "place platform lift 10,5 16,5\nnode add of lift start\nnode add of lift end\nnode add of "
      "lift 3");
  std::vector<double> xs;
  for (const Point node : desk.figure("lift").points) xs.push_back(node.x);
  EXPECT_THAT(
      xs, testing::Pointwise(testing::DoubleNear(1e-4), std::vector<double>{8, 10, 13, 16, 18}));
  desk.edit("node remove of lift 1\nnode remove of lift 2\nnode remove of lift end");
  EXPECT_EQ(desk.figure("lift"), Figure::line({{10, 5}, {16, 5}}));
  EXPECT_THAT(desk.refused("node remove of lift 1"), HasSubstr("needs two nodes"));
}

TEST(Nodes, LengtheningTheStartLeavesWhatIsOnTheStreetWhereItWas) {
  Desk desk;
  desk.edit("place marker well 30,10\nfill 30,3 1x1 #");
  const auto before = desk.whereabouts("well");
  for (const char* change : {"node add start", "node move start 80,100", "node move start 85,100",
                             "node remove start", "grow left 5 top 3 bottom 2"}) {
    desk.edit(change);
    EXPECT_THAT(desk.whereabouts("well"), IsAt(before)) << change;
    const Point well = desk.figure("well").at;
    EXPECT_EQ(desk.picture({static_cast<int>(well.x) - 1, static_cast<int>(well.y) - 7, 3, 1}),
              ".#.");
  }
}

TEST(Nodes, AnEndGainsItsFloorAndNoObjectIsCutFromTheStart) {
  Desk desk;
  desk.edit("node add end\nnode add start");
  EXPECT_EQ(desk.project.map("lane")->bounds().width, 64);
  EXPECT_EQ(desk.picture({0, 9, 1, 2}) + desk.picture({63, 9, 1, 2}), "./#./#");
  desk.edit("node remove start\nnode remove start");
  EXPECT_EQ(desk.figure("start").at.x, 0);
}

TEST(Streets, ANewWorldPlaysAndIsNeverMadeOverAnother) {
  const test::Scratch folder;
  EXPECT_TRUE(must(new_world(folder / "town")).unsaved().empty());
  std::vector<std::string> warnings;
  const World world = must(load_world(folder / "town", &warnings));
  EXPECT_THAT(warnings, ElementsAre());
  State state = initial_state(world, world.start());
  Events events;
  for (int tick = 0; tick < 60; ++tick) step(world, state, {{Input{{Stick::kFull, 0}}}}, events);
  EXPECT_TRUE(state.runners[0].body.on_ground());
  EXPECT_GT(state.runners[0].body.position.x, 10_fx);
  EXPECT_THAT(refusal(new_world(folder / "town")), HasSubstr("already has a plan"));
}

TEST(Streets, GrowingKeepsTheWaysThatLeadIn) {
  Desk desk;
  desk.edit(R"(street mews 30x12
               nodes 130,115 130,85
               fill 0,10 30x2 #
               place alley mouth on 14,10 3x4 to=lane at=30
               street lane
               grow left 7)");
  EXPECT_EQ(desk.value("mouth", "at"), "37");
}

TEST(Streets, RenamingMovesItsFileAndKeepsSeamsAndNames) {
  Desk desk{kLane + kMill};
  desk.edit("street mill\nplace crate 8,13 global=true");
  must(desk.project.save());
  desk.edit("rename street mill forge\nstreet mill 10x10\nplace lamp 1,1\nplace lamp 2,1");
  must(desk.project.save());
  const World world = must(load_world(desk.project.folder()));
  EXPECT_EQ(world.street(0).next_name, "forge");
  EXPECT_EQ(world.find_object("mill_2")->kind, ObjectClass::Crate);
  desk.edit("remove street mill\nremove street forge");
  must(desk.project.save());
  EXPECT_THAT(files_in(desk.project.folder()),
              ElementsAre(testing::Key("lane.tmx"), testing::Key("plan.tmx")));
  EXPECT_EQ(desk.world().street(0).next_name, "");
}

TEST(Stitching, AtEitherEndLeavesEverythingWhereItWas) {
  for (const bool backwards : {false, true}) {
    Desk desk{kLane + kMill};
    desk.edit("place door gate 12,10 wired_to=mill_lever\nstreet mill\nplace marker far 22,13");
    const auto start = desk.whereabouts("start");
    const auto far = desk.whereabouts("far");
    desk.edit(backwards ? "stitch lane mill backwards" : "stitch lane mill");
    ASSERT_EQ(desk.world().streets().size(), 1U);
    EXPECT_EQ(desk.preview.world->street(0).size, (Vec2{72_fx, 16_fx}));
    EXPECT_EQ(desk.picture({47, 12, 2, 4}, backwards ? "mill" : "lane"), "../##/##/.#");
    EXPECT_THAT(desk.whereabouts("start"), IsAt(start));
    EXPECT_THAT(desk.whereabouts("far"), IsAt(far));
  }
}

TEST(Stitching, AStreetFromElsewhereIsBroughtToTheEnd) {
  Desk desk;
  desk.edit(
      "street far 20x12\nnodes 300,300 300,280\nfill 0,10 20x2 #\nplace marker well 10,10\nstitch "
      "lane far");
  EXPECT_THAT(desk.whereabouts("well"), IsAt(std::pair{Point{158, 100}, 2.0}));
}

TEST(Stitching, KeepsTheSeamsBeyondAndRefusesAnEndThatIsTaken) {
  Desk desk{kLane + kMill};
  desk.edit("street last 10x16 height=-1\ncourse after mill\nseam mill last");
  EXPECT_THAT(desk.refused("stitch lane last"), HasSubstr("'lane' already leads to 'mill'"));
  desk.edit("stitch mill last backwards");
  EXPECT_EQ(desk.project.street("lane")->next, "last");
  desk.project.undo();
  desk.edit("stitch lane mill");
  EXPECT_EQ(desk.project.street("lane")->next, "last");
}

TEST(Splitting, AtASeamOrUnderAGateAndThenStitchingChangesNothing) {
  for (const std::string gate : {"", " gate=16"}) {
    Desk desk;
    desk.edit(R"(course at 100,100 0 straight 10 left 90 20
                 place marker well 40,10
                 place blocker 10,3 30x1
                 fill 24,6 9x1 ice)");
    const auto well = desk.whereabouts("well");
    const std::string tiles = desk.picture({0, 0, 48, 12});
    desk.edit("split 20 tail" + gate);
    EXPECT_THAT(desk.whereabouts("well"), IsAt(well));
    EXPECT_EQ(desk.ref("well").map, "tail");
    EXPECT_THAT(desk.preview.problems, testing::SizeIs(0));
    EXPECT_EQ(desk.preview.world->street(0).ways.size(), gate.empty() ? 0U : 1U);
    EXPECT_EQ(desk.preview.world->street(0).at_end.has_value(), gate.empty());
    desk.edit("stitch lane tail");
    EXPECT_EQ(desk.picture({0, 0, 48, 12}), tiles);
    EXPECT_THAT(desk.whereabouts("well"), IsAt(well));
    EXPECT_TRUE(desk.preview.world->street(0).ways.empty());
  }
}

TEST(Splitting, TerrainThatWasDrawnIsCutInTwoOrElseNamed) {
  Desk desk;
  desk.edit("place blocker 4,9 44,5 44,10 4,10 loop\nplace barricade 10,2 40,2\nsplit 24 tail");
  EXPECT_EQ(desk.project.item({"lane", 2})->figure,
            Figure::line({{4, 9}, {24, 7}, {24, 10}, {4, 10}}, true));
  EXPECT_EQ(desk.project.item({"tail", 2})->figure,
            Figure::line({{0, 7}, {20, 5}, {20, 10}, {0, 10}}, true));
  EXPECT_EQ(desk.project.item({"tail", 3})->figure, Figure::line({{0, 2}, {16, 2}}));
  EXPECT_EQ(desk.world().streets().size(), 2U);
  EXPECT_THAT(desk.refused("place blocker 4,0 16x1 ellipse\nsplit 12 more"),
              HasSubstr("object 4, a blocker, cannot be cut"));
}

TEST(Splitting, TheDistrictGoesOnBeyondAGate) {
  Desk desk{kLane + kMill};
  desk.edit(
      "place district quarter 1,1 style=spires title=Docks checkpoint=start\nstreet mill\nsplit 8 "
      "tail gate=6");
  const World& world = desk.world();
  const Object* district = district_at(world, {*world.find_street("tail"), {12_fx, 13_fx}});
  ASSERT_NE(district, nullptr);
  EXPECT_EQ(district->whole(Property::DistrictStyle),
            world.find_object("quarter")->whole(Property::DistrictStyle));
  EXPECT_EQ(world.districts().size(), 1U);
}

TEST(Splitting, TheWaysIntoTheFarPartFollowIt) {
  Desk desk;
  desk.edit(R"(street mews 30x12
               nodes 135,115 135,85
               fill 0,10 30x2 #
               place alley mouth on 14,10 3x4 to=lane at=35
               street lane
               split 20 tail)");
  EXPECT_EQ(desk.value("mouth", "to") + " " + desk.value("mouth", "at"), "tail 15");
}

TEST(Saves, AnUnnamedGlobalCrateIsFoundAgainAfterEachEditThatMovesIt) {
  for (const char* change :
       {"split 20 tail", "stitch lane mill backwards", "rename street lane road"}) {
    Desk desk{kLane + kMill};
    desk.edit("place checkpoint middle 28,10\nplace crate 30,10 global=true");
    const World before = desk.world();
    State state = initial_state(before, before.find_object("middle")->id);
    Events events;
    const Input pushing{{Stick::kFull, 0}};
    for (int tick = 0; tick < 90; ++tick) step(before, state, {{pushing, pushing}}, events);
    const auto pushed = [](const World& world, const State& room) {
      return room.crates.find(world.find_object("lane_3")->id)->body.position.x -
             world.find_object("middle")->place().position.x;
    };
    ASSERT_GT(pushed(before, state), 3_fx);
    const Save save = take_save(before, state);

    desk.edit(change);
    const World& after = desk.world();
    ASSERT_NE(after.find_object("lane_3"), nullptr) << change;
    EXPECT_EQ(pushed(after, restore(after, save).state), pushed(before, state)) << change;
  }
}

TEST(Dropping, ASeamJoinsTheNearestEndsAndLevelsTheirFloors) {
  Desk desk;
  desk.edit(
      "street mill 20x20\nnodes 153,103 173,103\nfill 0,11 20x9 #\nplace marker well 5,11\nway "
      "seam 150,101");
  EXPECT_EQ(desk.project.street("lane")->next, "mill");
  EXPECT_THAT(desk.whereabouts("well"), IsAt(std::pair{Point{153, 100}, 2.0}));
  EXPECT_THAT(desk.refused("way seam 0,0"), HasSubstr("within 24 tiles"));
}

TEST(Dropping, EachWayGoesOnTheStreetThatItLeadsOutOf) {
  Desk desk;
  desk.edit(R"(street mews 20x12
               course from lane 12 90
               fill 0,10 20x2 #
               street cellar 20x10 height=-10
               course from lane 24 90 back 10
               fill 0,8 20x2 #
               street onward 40x12
               course from lane 34 0
               fill 0,10 40x2 #
               way alley mouth 112,99
               way drop hole 124,101
               way gate arch 142,100)");
  std::vector<std::string> ways;
  const World& world = desk.world();
  for (const Way& way : world.street(0).ways) {
    ways.push_back(world.object(way.object).name + " " + world.street(way.to).name);
  }
  EXPECT_THAT(ways, ElementsAre("mouth mews", "hole cellar", "arch onward"));
  EXPECT_EQ(desk.figure("arch"), Figure::box({34, 2}, {14, 8}));
  EXPECT_THAT(desk.refused("way alley 100,107"), HasSubstr("no second street"));
}

}  // namespace
}  // namespace handfast::edit
