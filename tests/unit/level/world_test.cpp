#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <set>

#include "common/base/random.hpp"
#include "common/level/checks.hpp"
#include "common/level/limits.hpp"
#include "tests/unit/level/sample.hpp"

namespace handfast {
namespace {

using testing::HasSubstr;

std::string fault_in(std::vector<Street> streets) {
  const auto world = World::assemble("sample", std::move(streets));
  return world ? "none" : world.error().message;
}

TEST(World, ResolvesSeamsWiresAndTheStart) {
  const auto world = World::assemble("sample", sample_streets());
  ASSERT_TRUE(world) << world.error().message;
  EXPECT_EQ(world->object(world->start()).name, "start");
  EXPECT_EQ(world->find_object("bridge")->wires[0].source, world->find_object("lever")->id);
  EXPECT_EQ(world->seen_from(1, {0, {32_fx, 12_fx}}), (Vec2{0_fx, 4_fx}));
  EXPECT_EQ(world->seen_from(0, {1, {0_fx, 4_fx}}), (Vec2{32_fx, 12_fx}));
  EXPECT_EQ(world->find_object(kTerrainEntity), nullptr);
}

TEST(World, RefusesWaysThatDoNotMeetTheirStreet) {
  const auto fault_of = [](ObjectClass kind, const char* to, const std::vector<Fixed>& at,
                           Box area = {{20_fx, 8_fx}, {24_fx, 12_fx}}, std::size_t copies = 1) {
    std::vector<Street> streets = sample_streets();
    for (std::size_t i = 0; i < copies; ++i) {
      Object& way = streets[0].objects.emplace_back(make_object(kind, std::to_string(i), area));
      way.set_text(Property::To, to);
      way.set_numbers(Property::At, at);
    }
    return fault_in(std::move(streets));
  };
  using enum ObjectClass;
  for (const ObjectClass kind : {Alley, Gate, Drop}) {
    EXPECT_EQ(fault_of(kind, "east", {8_fx}), "none");
    EXPECT_THAT(fault_of(kind, "", {8_fx}), HasSubstr("not a street"));
    EXPECT_THAT(fault_of(kind, "west", {8_fx}), HasSubstr("its own street"));
    EXPECT_THAT(fault_of(kind, "east", {}), HasSubstr("one number"));
    EXPECT_THAT(fault_of(kind, "east", {30'000_fx}), HasSubstr("out of range"));
    EXPECT_THAT(fault_of(kind, "east", {23_fx}), HasSubstr("'east'"));
  }
  EXPECT_THAT(fault_of(Alley, "east", {8_fx}, {{20_fx, 0_fx}, {23_fx, 4_fx}}), HasSubstr("above"));
  EXPECT_THAT(fault_of(Drop, "east", {8_fx}, {{20_fx, 18_fx}, {23_fx, 19_fx}}),
              HasSubstr("not below"));
  EXPECT_THAT(fault_of(Drop, "east", {8_fx}, {{20_fx, 8_fx}, {23_fx, 9_fx}}, 257),
              HasSubstr("more than 256"));
}

TEST(World, RefusesWhatTheSimulationCouldNotTrust) {
  const std::vector<std::pair<std::string, std::function<void(Street&)>>> cases{
      {"not 10001", [](Street& s) { s.size.x = 10001_fx; }},
      {"not 7", [](Street& s) { s.size.x = 7_fx; }},
      {"tiles high", [](Street& s) { s.size.y = -1_fx; }},
      {"base height", [](Street& s) { s.base_height = Fixed{INT32_MIN}; }},
      {"wholly above or below", [](Street& s) { s.base_height = 10_fx; }},
      {"not another street", [](Street& s) { s.next_name = "west"; }},
      {"two streets are named", [](Street& s) { s.name = "east"; }},
      {"control characters", [](Street& s) { s.next_name = "a\x1b[2J"; }},
      {"leaves the plan",
       [](Street& s) {
         s.path = Path{{.nodes = {{0, 0}, {NAN, 0}}}};
       }},
      {"not convex",
       [](Street& s) {
         s.blocks[0].shape.corners[2] = {1_fx, 13_fx};
       }},
      {"too many edges", [](Street& s) { s.blocks[0].shape.count = 200; }},
      {"outside its map", [](Street& s) { s.blocks[0].shape.corners[0].x = -65_fx; }},
      {"damage", [](Street& s) { s.blocks[1].damage = 101; }},
      {"material", [](Street& s) { s.edges[0].surface.material = Material{9}; }},
      {"no length", [](Street& s) { s.edges[0].to = s.edges[0].from; }},
      {"no checkpoint", [](Street& s) { s.objects[0].kind = ObjectClass::Marker; }},
      {"class is unknown", [](Street& s) { s.objects[0].kind = ObjectClass{200}; }},
      {"it is terrain", [](Street& s) { s.objects[0].kind = ObjectClass::Hazard; }},
      {"two objects are named", [](Street& s) { s.objects[0].name = "lever"; }},
      {"another class", [](Street& s) { s.objects[0].set(Property::Heavy, 1); }},
      {"does not take",
       [](Street& s) {
         s.objects[0].wires = {{Property::Open, "lever"}};
       }},
      {"0.5 to 8", [](Street& s) { s.objects[1].area.max.x += 8_fx; }},
      {"negative", [](Street& s) { s.objects[1].area.max.y -= 2_fx; }},
      {"beyond its left end", [](Street& s) { s.objects[2].points[0].x = 21_fx; }},
      {"two points", [](Street& s) { s.objects[2].points.pop_back(); }},
      {"'segments' is out of range", [](Street& s) { s.objects[2].set(Property::Segments, 99); }},
      {"not a switch", [](Street& s) { s.objects[2].wires[0].source_name = "start"; }},
      {"track has no length", [](Street& s) { s.objects[3].spacing = {}; }},
      {"further apart", [](Street& s) { s.objects[3].spacing = 1_fx; }},
      {"4097 objects", [](Street& s) { s.objects.resize(kMaxObjectsPerStreet + 1); }},
      {"grid entries", [](Street& s) {
         s.size = {10000_fx, 1000_fx};
         s.blocks.assign(40, {polygon_of({{}, s.size})});
       }}};
  for (const auto& [cause, spoil] : cases) {
    auto streets = sample_streets();
    spoil(streets[0]);
    EXPECT_THAT(fault_in(streets), HasSubstr(cause));
  }
}

TEST(World, RefusesMoreGroundThanItsGridsShouldCover) {
  auto streets = sample_streets();
  for (char name = 'a'; name < 'k'; ++name) {
    streets.push_back({.name = {name}, .size = {10000_fx, 1000_fx}});
  }
  EXPECT_THAT(fault_in(streets), HasSubstr("the world is too large"));
}

TEST(Names, ArePrintableUtf8) {
  for (const char* good : {"a", "rue d'été", "橋", "🌙"}) EXPECT_TRUE(check_name(good)) << good;
  for (const char* bad :
       {"", "a\n", "\xC2\x9B", "\xC0\xAF", "\xE6\xA9", "\xED\xA0\x80", "\x80", "\xFF"}) {
    EXPECT_FALSE(check_name(bad)) << bad;
  }
  EXPECT_TRUE(check_name(std::string(kMaxNameBytes, 'x')));
  EXPECT_FALSE(check_name(std::string(kMaxNameBytes + 1, 'x')));
}

TEST(Grid, NeverMissesABoxEvenOutsideItsBounds) {
  Random random{1};
  const auto any_box = [&] {
    const auto quarters = [&](int low, int high) {
      return Fixed::ratio(random.between(low, high), 4);
    };
    const Vec2 corner{quarters(-40, 280), quarters(-40, 160)};
    return Box{corner, corner + Vec2{quarters(0, 40), quarters(0, 40)}};
  };
  std::vector<Box> boxes(100);
  std::ranges::generate(boxes, any_box);
  const Grid grid{{60_fx, 30_fx}, boxes};
  std::size_t visited = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const Box region = any_box();
    std::set<std::uint32_t> near;
    grid.for_each_near(region, [&](std::uint32_t index) { near.insert(index); });
    visited += near.size();
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
      ASSERT_TRUE(near.contains(i) || !touches(boxes[i], region)) << "trial " << trial;
    }
  }
  EXPECT_LT(visited, 300 * boxes.size() / 4);
}

}  // namespace
}  // namespace handfast
