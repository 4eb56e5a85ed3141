#include "client/render/stage.hpp"

#include <gtest/gtest.h>

#include "client/bot/route.hpp"
#include "client/render/props/bridge.hpp"
#include "common/authoring/load_world.hpp"
#include "tests/kit/scene.hpp"
#include "tests/support/paths.hpp"

namespace handfast::render {
namespace {

constexpr float kTickSeconds = 1.0F / kTicksPerSecond;

const World& yard() {
  static const World world = load_world(test::source_path("assets/worlds/yard")).value();
  return world;
}

// Plays one of the yard's routes, and offers a frame from within each tick.
void play(const std::string& name, const std::function<void(const Frame&)>& show) {
  const Route route =
      load_route(test::source_path("assets/worlds/yard/routes/" + name + ".route")).value();
  const std::array pilots{make_route_pilot(route, 1), make_route_pilot(route, 2)};
  State state = initial_state(yard(), yard().find_object(route.start)->id);
  TickInputs inputs;
  while (!reached_goal(route, yard(), state) && state.tick < 6000) {
    const State previous = state;
    for (Seat seat = 0; seat < kSeats; ++seat) {
      inputs.seats[seat] =
          next_input(inputs.seats[seat], pilots[seat]->decide(yard(), state, seat));
    }
    Events events;
    step(yard(), state, inputs, events);
    show({.previous = &previous,
          .current = &state,
          .between = static_cast<float>(state.tick % 4 + 1) / 4,
          .fresh_events = events,
          .seconds = kTickSeconds});
  }
}

float gap_between_hands(const Cast& cast) {
  float nearest = std::numeric_limits<float>::max();
  for (const vec3 one : cast.figures()[0].hands) {
    for (const vec3 other : cast.figures()[1].hands)
      nearest = std::min(nearest, distance(one, other));
  }
  return nearest;
}

TEST(Cast, JoinedHandsShareOnePointInEveryGripAndWindUp) {
  std::set<Grip> grips;
  std::set<WindUp> wind_ups;
  int apart = 0;
  for (const char* route : {"first-street", "parkour"}) {
    Cast cast;
    play(route, [&](Frame frame) {
      // Even while each runner is hiding a correction of their own.
      frame.smoothing = [](EntityId entity) {
        return Nudge{entity == runner_entity(0) ? 0.3F : 0, 0};
      };
      cast.update(yard(), frame, 0);
      if (!frame.current->link.is_clasped()) return;
      grips.insert(frame.current->link.grip);
      wind_ups.insert(frame.current->link.wind_up);
      apart += gap_between_hands(cast) == 0 ? 0 : 1;
    });
  }
  EXPECT_EQ(apart, 0);
  EXPECT_EQ(grips.size(), 4U);
  EXPECT_EQ(wind_ups.size(), 6U);
}

TEST(Cast, ReachingHandsHaveAllButMetWhenTheyClasp) {
  Scene scene{{"..1.2...", "########"}};
  Cast cast;
  std::vector<float> gaps;
  scene.watch([&] {
    cast.update(scene.world(), {.current = &scene.state(), .seconds = kTickSeconds}, 0);
    if (scene.grip() == Grip::Reaching) gaps.push_back(gap_between_hands(cast));
  });
  ASSERT_TRUE(scene.join_hands());

  ASSERT_FALSE(gaps.empty());
  EXPECT_GT(gaps.front(), 0.4F);
  EXPECT_LT(gaps.back(), 0.1F);
}

TEST(Pose, AnswersTheStickAndTheHandButtonBeforeTheBodyDoes) {
  State state = Scene{{"1......2", "########"}}.state();
  Runner& runner = state.runners[0];
  runner.presence = Presence::Here;
  runner.body.ground = kTerrainEntity;
  runner.facing = 1;
  const Pose at_rest = pose_for(state, 0, {});

  runner.input.held = bit(Button::Hand);
  EXPECT_GT(pose_for(state, 0, {}).hands[1].x, at_rest.hands[1].x + 0.3F);
  runner.input.stick.x = -Stick::kFull;
  EXPECT_EQ(facing_of(state, 0), -1);
  runner.presence = Presence::Away;
  EXPECT_LT(pose_for(state, 0, {}).hips.y, at_rest.hips.y / 2) << "one who waits sits down";
}

TEST(Scarf, TrailsBehindAtAnyFrameRate) {
  for (const int rate : {2, 60, 1000}) {
    Scarf scarf;
    for (int frame = 0; frame < 2 * rate; ++frame)
      scarf.blow({9, 0}, {-1, 0}, 1.0F / static_cast<float>(rate));
    EXPECT_NEAR(scarf.curve().back().x, -2.5F, 0.3F) << rate << " Hz";
  }
}

TEST(Deck, MeetsItsAnchorsAndTheFeetOfEachRider) {
  int ridden = 0;
  float worst = 0;
  play("bridges", [&](const Frame& frame) {
    const Object* bridge = yard().find_object(frame.current->runners[0].body.ground);
    if (bridge == nullptr || bridge->kind != ObjectClass::Bridge) return;
    const vec2 left = upright(bridge->points[0]);
    const vec2 right = upright(bridge->points[1]);
    const vec2 feet = runner_spot(yard(), frame, 0).position;
    if (feet.x < left.x + 1 || feet.x > right.x - 1) return;

    const Deck deck{yard(), *bridge, frame};
    float nearest = 9;
    for (int i = 0; i <= 400; ++i)
      nearest = std::min(nearest, distance(deck.at(static_cast<float>(i) / 400), feet));
    worst = std::max({worst, nearest, distance(deck.at(0), left), distance(deck.at(1), right)});
    ++ridden;
  });
  EXPECT_GT(ridden, 100);
  EXPECT_LT(worst, 0.05F);
}

bool is_sound(const Mesh& mesh) {
  return std::ranges::all_of(mesh.vertices,
                             [](const Vertex& vertex) {
                               return std::isfinite(dot(vertex.position, vertex.normal));
                             }) &&
         std::ranges::all_of(mesh.indices,
                             [&](std::uint32_t index) { return index < mesh.vertices.size(); });
}

TEST(Stage, EveryMoveAndPropOfTheYardGivesSoundMeshes) {
  for (const char* route : {"parkour", "props", "bridges"}) {
    Stage stage{yard()};
    std::size_t prop_vertices = 0;
    play(route, [&](const Frame& frame) {
      stage.advance(frame, 16.0F / 9);
      if (frame.current->tick % 41 != 0) return;
      const MovingParts parts = stage.model(frame);
      prop_vertices += parts.props.mesh.vertices.size();
      EXPECT_TRUE(is_sound(parts.props.mesh) && is_sound(parts.figures))
          << route << " at tick " << frame.current->tick;
      EXPECT_FALSE(parts.figures.vertices.empty()) << route << " at tick " << frame.current->tick;
    });
    EXPECT_GT(prop_vertices, 0U) << route;
  }
}

}  // namespace
}  // namespace handfast::render
