#include <gtest/gtest.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "client/render/stage.hpp"
#include "client/render/story/figure.hpp"
#include "client/render/works/works.hpp"
#include "common/sim/prop_shapes.hpp"
#include "tests/kit/scene.hpp"
#include "tests/kit/scene_props.hpp"

namespace handfast::render {
namespace {

using enum ObjectClass;

Scene street_with(std::vector<Object> objects) {
  return Scene{SceneLayout{.picture = {"..............................",  //
                                       "..............................",  //
                                       "..............................",  //
                                       "..............................",  //
                                       ".12...........................",  //
                                       "##############################"},
                           .objects = std::move(objects)}};
}

MovingParts picture_of(const Scene& scene, Ghosts ghosts = {}) {
  const Frame frame{.current = &scene.state(), .ghosts = ghosts};
  Stage stage{scene.world()};
  stage.advance(frame, 16.0F / 9);
  return stage.model(frame);
}

float most_opaque(const Mesh& spirits) {
  float most = 0;
  for (const Vertex& vertex : spirits.vertices) most = std::max(most, vertex.pattern.x);
  return most;
}

float light_at(const Scene& scene, vec3 point) {
  float sum = 0;
  const MovingParts parts = picture_of(scene);
  for (const Light& light : parts.props.lights) {
    sum += light.strength * std::max(0.0F, 1 - distance(light.centre, point) / light.radius);
  }
  return sum;
}

TEST(Figure, LooksBackWhileSheWaitsRunsWhenNearedAndDissolves) {
  Object figure = Prop::platform("she", point(10, 5), point(16, 5));
  const Object defaults = make_object(ObjectClass::Figure, "she", figure.area);
  figure.kind = defaults.kind;
  figure.values = defaults.values;
  figure.set(Property::Reach, (5_fx).raw);
  Scene scene = street_with({figure});
  const Object& placed = *scene.world().find_object("she");
  const auto her = [&] {
    return apparition_of(scene.world(), placed, {.current = &scene.state()});
  };

  scene.wait(60);
  EXPECT_EQ(her().value().looking_back, 1);
  EXPECT_EQ(her().value().running, 0);
  const Bounds bounds = picture_of(scene).spirits.bounds();
  EXPECT_NEAR(bounds.max.y - her()->feet.origin.y, 2.55, 0.15);

  scene.hold(kPlayer2, kRight);
  ASSERT_TRUE(scene.wait_for(EventKind::FigureFled));
  scene.hold(kPlayer2, kNothing, 20);
  EXPECT_EQ(her().value().running, 1);
  EXPECT_EQ(her().value().looking_back, 0);
  EXPECT_GT(most_opaque(picture_of(scene).spirits), 0.9F);

  ASSERT_TRUE(scene.wait_for(EventKind::FigureFaded));
  scene.wait(43);
  EXPECT_LT(most_opaque(picture_of(scene).spirits), 0.1F);
  scene.wait(10);
  EXPECT_TRUE(picture_of(scene).spirits.vertices.empty());
}

TEST(ShiftingWall, IsDrawnWhereItCollidesAndShedsDustOnlyWhileItMoves) {
  Scene scene = street_with({Prop::in(ShiftingWall, "wall", rectangle(10, 1, 2, 4))
                                 .with(Property::SlideX, 6_fx)
                                 .with(Property::Delay, 30)});
  const Object& wall = *scene.world().find_object("wall");
  for (const bool moves : {false, true}) {
    scene.wait(moves ? 70 : 20);
    MovingParts parts;
    model_shifting_wall({parts.props, parts.spirits, parts.particles}, scene.world(), wall,
                        {.current = &scene.state()});
    const Box box = wall_box(wall, scene.device("wall"), scene.state().tick);
    const Bounds drawn = parts.props.mesh.bounds();
    const vec3 top_left = station_at(scene.world(), Place{wall.street, box.min}).origin;
    EXPECT_NEAR(drawn.min.x, top_left.x, 0.05);
    EXPECT_NEAR(drawn.max.x, top_left.x + 2, 0.05);
    EXPECT_NEAR(drawn.max.y, top_left.y, 0.05);
    EXPECT_EQ(parts.particles.empty(), !moves);
  }
}

TEST(Lanterns, FromAStandCastLightAndGiveALedgeItsLip) {
  Scene scene = street_with({Prop::in(LanternStand, "stand", rectangle(5, 2, 1, 3)),
                             Prop::in(LightLedge, "ledge", rectangle(16, 2, 3, 0.5))});
  const vec3 ledge = station_at(scene.world(), scene.world().find_object("ledge")->place()).origin;
  scene.wait(10);
  EXPECT_TRUE(picture_of(scene).spirits.vertices.empty());
  EXPECT_EQ(light_at(scene, ledge), 0);

  scene.hold_both(kRight);
  ASSERT_TRUE(scene.wait_until([&] { return scene.device("ledge").on; }));
  scene.hold_both(kNothing, 20);
  EXPECT_EQ(most_opaque(picture_of(scene).spirits), 1);
  EXPECT_GT(light_at(scene, ledge), 0.2F);
}

TEST(Keepsake, ShinesUntilItIsFoundAndThenLeavesAnOutline) {
  Scene scene = street_with({Prop::at(Keepsake, "paper", 12, 5)});
  const vec3 spot = station_at(scene.world(), scene.world().find_object("paper")->place()).origin;
  scene.wait(10);
  EXPECT_GT(light_at(scene, spot), 0.3F);
  scene.hold_both(kRight);
  ASSERT_TRUE(scene.wait_until([&] { return scene.device("paper").on; }));
  scene.hold_both(kNothing, 200);
  EXPECT_EQ(light_at(scene, spot), 0);
  EXPECT_NEAR(most_opaque(picture_of(scene).spirits), 0.1, 0.05);
}

TEST(Ghosts, AreSeenThroughAndCastNoLight) {
  Scene scene = street_with({});
  scene.wait(10);
  State ghosts = scene.state();
  ghosts.runners[0].has_lantern = true;
  const MovingParts parts = picture_of(scene, {&ghosts, &ghosts});
  EXPECT_GE(parts.spirits.vertices.size(), parts.figures.vertices.size());
  EXPECT_NEAR(most_opaque(parts.spirits), 0.4, 0.15);
  EXPECT_EQ(parts.props.lights.size(), picture_of(scene).props.lights.size());
}

}  // namespace
}  // namespace handfast::render
