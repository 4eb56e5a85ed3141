#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "client/render/city/city.hpp"
#include "client/render/stage.hpp"
#include "client/render/street/roadway.hpp"
#include "client/render/uniforms.hpp"
#include "common/authoring/load_world.hpp"
#include "common/sim/step.hpp"
#include "tests/support/paths.hpp"
#include "tests/unit/render/winding_road.hpp"

namespace handfast::render {
namespace {

const World& yard() {
  static const World world = load_world(test::source_path("assets/worlds/yard")).value();
  return world;
}

World changed_road(auto&& change) {
  const World road = winding_road();
  std::vector<Street> streets{road.streets().begin(), road.streets().end()};
  change(streets);
  return World::assemble(road.name(), std::move(streets)).value();
}

Object district(std::string name, Fixed x, DistrictStyle style = {}, int seed = 0) {
  Object made = make_object(ObjectClass::District, std::move(name), box_on({x, 14_fx}, {}));
  made.set(Property::DistrictStyle, static_cast<int>(style));
  made.set(Property::DistrictSeed, seed);
  return made;
}

// Both runners standing at one place.
struct Visit {
  Visit(const World& world, Place place)
      : state{initial_state(world, world.start())}, stage{world} {
    for (Runner& runner : state.runners) runner.body = {place.street, place.position};
    stage.advance({.current = &state}, 16.0F / 9);
    parts = stage.model({.current = &state});
  }

  State state;
  Stage stage;
  MovingParts parts;
};

TEST(District, HoldsFromItsPlaceToTheNextAcrossSeams) {
  const World world = changed_road([](std::vector<Street>& streets) {
    streets[0].objects.push_back(district("late", 50_fx));
    streets[0].objects.push_back(district("early", 10_fx));
    streets[1].objects.push_back(district("last", 30_fx));
  });
  const auto name_at = [&](StreetId street, Fixed x) {
    return district_at(world, {street, {x, {}}})->name;
  };
  EXPECT_EQ(name_at(0, 2_fx), "early");
  EXPECT_EQ(name_at(0, 49_fx), "early");
  EXPECT_EQ(name_at(0, 50_fx), "late");
  EXPECT_EQ(name_at(1, 29_fx), "late");
  EXPECT_EQ(name_at(1, 31_fx), "last");
  EXPECT_EQ(district_at(winding_road(), {1, {}}), nullptr);
}

TEST(District, EachStyleAndSeedBuildsOtherHouses) {
  std::set<std::size_t> sizes;
  for (int choice = 0; choice < 5; ++choice) {
    const World world = changed_road([&](std::vector<Street>& streets) {
      streets[0].objects.push_back(
          district("only", 1_fx, static_cast<DistrictStyle>(choice % 4), choice / 4));
    });
    const Mesh ward = City{world}.build({Parcel::Kind::Ward, {0, -1}}, Detail::Coarse).mesh;
    sizes.insert(ward.vertices.size());
  }
  EXPECT_EQ(sizes.size(), 5U);
}

TEST(Dark, RunnersLightLanternsInsideAndPutThemAwayOutside) {
  const auto runner_lights = [](const MovingParts& parts) {
    return std::ranges::count_if(parts.props.lights,
                                 [](const Light& light) { return light.radius != Light{}.radius; });
  };
  const Visit inside{yard(), yard().find_object("cistern_middle")->place()};
  EXPECT_EQ(runner_lights(inside.parts), 2);
  EXPECT_TRUE(inside.parts.gloom.hides_city(inside.stage.view()));
  EXPECT_FALSE(inside.parts.gloom.water.indices.empty());

  const Visit at_the_door{yard(), yard().find_object("look_start")->place()};
  EXPECT_EQ(runner_lights(at_the_door.parts), 0);
  EXPECT_EQ(at_the_door.parts.gloom.boxes.size(), 1U);
  EXPECT_FALSE(at_the_door.parts.gloom.hides_city(at_the_door.stage.view()));
}

TEST(Lights, OfTooManyTheNearestAreKept) {
  Visit visit{yard(), yard().find_object("cistern_middle")->place()};
  const vec3 feet = station_at(yard(), visit.stage.setting(0).spot).origin;
  visit.parts.props.lights.assign(40, Light{feet + vec3{12, 0, 0}});
  visit.parts.props.lights.push_back({feet + kUp, rgb(0x00FF00)});
  const SceneUniforms scene =
      uniforms_for(yard(), visit.stage.setting(0), visit.parts, {{}, {1280, 720}}, 0);
  EXPECT_EQ(static_cast<std::size_t>(scene.light_count), SceneUniforms::kLights);
  EXPECT_EQ(scene.light_colours[0], (vec4{0, 1, 0, 1}));
}

TEST(Neighbourhood, AnAlleyIsSceneryUntilItIsTaken) {
  const StreetId lanes = yard().find_street("lanes").value();
  const StreetId crescent = yard().find_street("crescent").value();
  const Visit on_lanes{yard(), yard().find_object("ways_start")->place()};
  EXPECT_EQ(on_lanes.stage.setting(0).neighbourhood.solidity_of(lanes), 1);
  EXPECT_EQ(on_lanes.stage.setting(0).neighbourhood.solidity_of(crescent), 0);
  const Visit in_alley{yard(), yard().find_object("crescent_top")->place()};
  EXPECT_EQ(in_alley.stage.setting(0).neighbourhood.solidity_of(lanes), 0);
  EXPECT_EQ(in_alley.stage.setting(0).neighbourhood.solidity_of(crescent), 1);
}

TEST(Neighbourhood, AStreetAcrossASeamIsGround) {
  const World world = winding_road();
  EXPECT_EQ((Visit{world, along_road(world, 90)}.stage.setting(0).neighbourhood.solidity_of(1)), 1);
}

TEST(Roadway, PiersStopShortOfAStreetThatPassesBeneath) {
  const World world = changed_road([](std::vector<Street>& streets) {
    streets[0].next_name.clear();
    streets[1].path = Path{{.nodes = {{12, -40}, {12, 80}}}};
    streets[1].base_height = -20_fx;
  });
  const Mesh upper = Roadway{world}.build(Roadway{world}.parcels_near({}).front()).mesh;
  float lowest_over_it = 0;
  for (const Vertex& vertex : upper.vertices) {
    if (std::abs(vertex.position.x - 12) < 3)
      lowest_over_it = std::min(lowest_over_it, vertex.position.y);
  }
  EXPECT_GT(lowest_over_it, -3);
  EXPECT_LT(upper.bounds().min.y, -30);
}

TEST(Precision, ARunnerCreepsEvenlyAcrossThePictureFarFromThePlansOrigin) {
  const World world = changed_road([](std::vector<Street>& streets) {
    streets.resize(1);
    streets[0].next_name.clear();
    streets[0].path = Path{{.nodes = {{9e6 + 3000, -7e6}, {9e6 + 3080, -7e6 + 60}}}};
  });
  const Visit visit{world, along_road(world, 40)};
  const SceneUniforms scene =
      uniforms_for(world, visit.stage.setting(0), visit.parts, {{}, {1280, 720}}, 0);
  const auto pixel_at = [&](int step) {
    const vec3 feet = station_at(world, along_road(world, 40 + 0.01 * step)).origin;
    const vec4 clip = scene.sight_to_clip * vec4{feet - scene.eye, 1};
    return 640 * clip.x / clip.w;
  };
  const float even_step = (pixel_at(50) - pixel_at(0)) / 50;
  ASSERT_GT(even_step, 0.3F);
  for (int step = 0; step < 50; ++step)
    EXPECT_NEAR(pixel_at(step + 1) - pixel_at(step), even_step, 0.05F);
}

TEST(Pose, ToolsAndRescuesEachHaveTheirOwn) {
  State state = initial_state(yard(), yard().start());
  Runner& runner = state.runners[0];
  runner.presence = Presence::Here;
  runner.body.ground = kTerrainEntity;
  std::vector<Pose> poses{pose_for(state, 0, {}), pose_for(state, 0, {.cornering = 1})};
  for (const Role role : {Role::Alchemist, Role::Striker}) {
    runner.role = role;
    runner.tool.aiming_since = 1;
    poses.push_back(pose_for(state, 0, {}));
    runner.tool.aiming_since = kNever;
    poses.push_back(pose_for(state, 0, {.since_sent = 0.05F}));
  }
  for (const Motion motion : {Motion::Downed, Motion::Reviving}) {
    runner.motion = motion;
    poses.push_back(pose_for(state, 0, {}));
  }
  for (std::size_t i = 0; i < poses.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const float apart = distance(poses[i].hands[0], poses[j].hands[0]) +
                          distance(poses[i].hands[1], poses[j].hands[1]) +
                          distance(poses[i].feet[0], poses[j].feet[0]);
      EXPECT_GT(apart, 0.3F) << "poses " << j << " and " << i;
    }
  }
}

}  // namespace
}  // namespace handfast::render
