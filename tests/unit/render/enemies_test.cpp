#include "client/render/enemies/enemies.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "client/render/stage.hpp"
#include "common/level/breeds.hpp"
#include "common/sim/step.hpp"

namespace handfast::render {
namespace {

// One enemy or ally beside the checkpoint of a bare street.
class Sitting {
 public:
  Sitting(ObjectClass kind, std::size_t breed)
      : world_{world_with(kind, breed)}, state_{initial_state(world_, world_.start())} {
    state_.tick = 100;
  }

  [[nodiscard]] Enemy& enemy() { return state_.enemies.begin()->value; }

  [[nodiscard]] Mesh picture() const {
    const Frame frame{.current = &state_, .cut = true};
    Stage stage{world_};
    stage.advance(frame, 16.0F / 9);
    Mesh figures;
    Patch props;
    model_enemies(figures, props, world_, frame, stage.view(), 1);
    return figures;
  }

  // With no colours in it.
  [[nodiscard]] std::vector<vec3> silhouette() const {
    std::vector<vec3> points;
    for (const Vertex& vertex : picture().vertices) points.push_back(vertex.position);
    return points;
  }

 private:
  static World world_with(ObjectClass kind, std::size_t breed) {
    const auto at = [](Fixed x) { return box_on({x, 10_fx}, {}); };
    Street street{.name = "street", .size = {40_fx, 12_fx}};
    street.objects = {make_object(ObjectClass::Checkpoint, "start", at(18_fx)),
                      make_object(kind, "sitter", at(21_fx))};
    street.objects[1].set(Property::Breed, static_cast<std::int32_t>(breed));
    return World::assemble("studio", {street}).value();
  }

  World world_;
  State state_;
};

bool is_sound(const Mesh& mesh) {
  const auto is_finite = [](const Vertex& vertex) {
    return std::isfinite(length(vertex.position) + length(vertex.normal));
  };
  return !mesh.indices.empty() && std::ranges::all_of(mesh.vertices, is_finite);
}

TEST(EnemyPicture, EveryRowIsDrawnInEveryAct) {
  for (const ObjectClass kind : {ObjectClass::Enemy, ObjectClass::Ally}) {
    for (std::size_t breed = 0; breed < breeds_of(kind).size(); ++breed) {
      Sitting sitting{kind, breed};
      for (int act = 0; act <= static_cast<int>(Act::Beaten); ++act) {
        sitting.enemy().act = static_cast<Act>(act);
        sitting.enemy().act_since = 95;
        EXPECT_TRUE(is_sound(sitting.picture())) << breeds_of(kind)[breed].name << ", act " << act;
      }
    }
  }
}

TEST(EnemyPicture, FacingWoundsAndAWindUpEachChangeItsShapeAndNotOnlyItsColour) {
  for (std::size_t breed = 0; breed < breeds_of(ObjectClass::Enemy).size(); ++breed) {
    SCOPED_TRACE(breeds_of(ObjectClass::Enemy)[breed].name);
    Sitting sitting{ObjectClass::Enemy, breed};
    const auto changes_shape = [&](auto&& change) {
      const std::vector<vec3> before = sitting.silhouette();
      change(sitting.enemy());
      return sitting.silhouette() != before;
    };
    EXPECT_TRUE(changes_shape([](Enemy& enemy) { enemy.facing = -1; }));
    EXPECT_TRUE(changes_shape([](Enemy& enemy) { enemy.wounds = 0.5_fx; }));
    EXPECT_TRUE(changes_shape([](Enemy& enemy) { enemy.act = Act::WindingUp; }));
  }
}

}  // namespace
}  // namespace handfast::render
