#include "client/audio/ear.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <set>
#include <string>

#include "client/audio/effects.hpp"
#include "tests/kit/scene.hpp"
#include "tests/support/paths.hpp"

namespace handfast::audio {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Listening : public testing::Test {
 protected:
  std::vector<Cue> hear(EventKind kind, double tiles_ahead) {
    Place place = scene.runner(kPlayer1).body.place();
    place.position.x += Fixed::nearest(tiles_ahead);
    const Events events{{.entity = runner_entity(kPlayer2), .kind = kind, .place = place}};
    return ear.listen(scene.world(), scene.state(), events, {true, false});
  }

  std::vector<std::string> effects_during(Ticks ticks, Ticks ticks_a_frame, int frames_a_tick) {
    std::vector<std::string> heard;
    for (Ticks tick = 0; tick < ticks; tick += ticks_a_frame) {
      scene.wait(ticks_a_frame);
      for (int frame = 0; frame < frames_a_tick; ++frame) {
        for (const Cue& cue : ear.listen(scene.world(), scene.state(), {}, {true, false})) {
          heard.emplace_back(cue.effect);
        }
      }
    }
    return heard;
  }

  Scene scene{Picture{std::string(80, '.'), "1" + std::string(79, '.'), std::string(80, '#')}};
  Ear ear;
};

TEST_F(Listening, ASoundLiesOnItsOwnSideAndFadesWithDistance) {
  const Placing here = hear(EventKind::Jumped, 0).at(0).placing;
  const Placing left = hear(EventKind::Jumped, -5).at(0).placing;
  const Placing far_right = hear(EventKind::Jumped, 25).at(0).placing;
  EXPECT_EQ(here.pan, 0);
  EXPECT_EQ(here.gain, 1);
  EXPECT_LT(left.pan, -0.2);
  EXPECT_GT(far_right.pan, 0.7);
  EXPECT_LT(far_right.gain, 0.3);
  EXPECT_THAT(hear(EventKind::Jumped, 60), IsEmpty());
}

TEST_F(Listening, APartnersCallIsHeardFromAnywhere) {
  EXPECT_GT(hear(EventKind::Marked, 60).at(0).placing.gain, 0.5);
}

TEST_F(Listening, StepsKeepTheirPaceAtAnyFrameRateAndStopWithTheRunner) {
  EXPECT_THAT(effects_during(60, 1, 1), IsEmpty());
  scene.hold(kPlayer1, kRight, 20);
  const auto at_240_hertz = effects_during(120, 1, 4);
  const auto at_30_hertz = effects_during(120, 2, 1);
  EXPECT_THAT(at_240_hertz, testing::Each("step_stone"));
  EXPECT_NEAR(static_cast<double>(at_240_hertz.size()), 9, 1);
  EXPECT_NEAR(static_cast<double>(at_30_hertz.size()), 9, 1);
}

TEST_F(Listening, ACountdownSoundsEachNumberOnce) {
  scene.command(kPlayer1, Command::CountDown);
  EXPECT_THAT(effects_during(400, 1, 2), ElementsAre("count", "count", "count", "go"));
}

TEST(Effects, EachOneNamedIsAFileThatDecodes) {
  std::set<std::string_view> names{"count",       "go",        "chat",       "menu_move",
                                   "menu_choose", "menu_back", "menu_refuse"};
  for (int kind = 0; kind < 256; ++kind) {
    for (const ClassSpec& spec : object_classes()) {
      names.insert(effect_of(static_cast<EventKind>(kind), spec.kind).name);
    }
  }
  for (int motion = 0; motion < 256; ++motion) {
    for (const Material floor : {Material::Stone, Material::Grass, Material::Sand, Material::Ice}) {
      names.insert(tread_of({.body = {.ground = kTerrainEntity, .floor = floor},
                             .motion = static_cast<Motion>(motion)})
                       .effect);
    }
  }
  names.erase("");

  std::set<std::string> files;
  for (const auto& file :
       std::filesystem::directory_iterator{test::source_path("assets/audio/effects")}) {
    EXPECT_TRUE(Tune::open(file.path())) << file.path();
    files.insert(file.path().stem().string());
  }
  EXPECT_THAT(files, testing::ElementsAreArray(names));
}

}  // namespace
}  // namespace handfast::audio
