#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "client/audio/ear.hpp"
#include "client/bot/companion.hpp"
#include "client/bot/wayfinding.hpp"
#include "client/predict/download.hpp"
#include "client/predict/playback.hpp"
#include "client/render/budget.hpp"
#include "client/render/city/city.hpp"
#include "client/render/effects.hpp"
#include "client/render/murals/panels.hpp"
#include "client/render/stage.hpp"
#include "client/render/street/roadway.hpp"
#include "client/ui/story/captions.hpp"
#include "client/ui/story/finale.hpp"
#include "client/ui/story/street_map.hpp"
#include "client/ui/story/tally.hpp"
#include "common/level/crowding.hpp"
#include "common/level/limits.hpp"
#include "common/net/delta.hpp"
#include "common/sim/facts.hpp"
#include "common/sim/prompts.hpp"
#include "common/sim/save/save.hpp"
#include "common/sim/step.hpp"
#include "tests/unit/senseless/nonsense.hpp"

namespace handfast::test {
namespace {

using testing::HasSubstr;

constexpr Micros kFrame = kMicrosPerSecond / kTicksPerSecond;
constexpr Ticks kTicksInSnapshot = 3;

void expect_drawable(const render::Mesh& mesh) {
  // The last thing that was begun is finished.
  EXPECT_LT(mesh.vertices.size(), 2 * render::kMostVertices);
  EXPECT_TRUE(mesh.indices.empty() || std::ranges::max(mesh.indices) < mesh.vertices.size());
}

// All that the game does with a server's snapshots, short of calling OpenGL.
class Player {
 public:
  explicit Player(World world) : world_{std::make_shared<const World>(std::move(world))} {}

  [[nodiscard]] const World& world() const { return *world_; }
  [[nodiscard]] const Playback& playback() const { return playback_; }

  [[nodiscard]] bool accepts(const State& state) {
    const Facts facts = facts_of(state);
    Snapshot snapshot{.tick = state.tick, .hash = hash_of(facts), .echo = TickClock::stamp(now_)};
    snapshot.inputs.assign(kTicksInSnapshot, {{state.runners[0].input, state.runners[1].input}});
    write_delta({}, facts, snapshot.delta);
    const Ledger::Verdict verdict = playback_.receive(now_, snapshot, fresh_);
    return verdict == Ledger::Verdict::Agreed || verdict == Ledger::Verdict::Diverged;
  }

  void predict(Ticks frames) {
    const IntentSource intents = [&](Seat seat, const State& shown) {
      return wanderer_->decide(*world_, shown, seat);
    };
    for (Ticks frame = 0; frame < frames; ++frame)
      playback_.advance(now_ += kFrame, intents, fresh_);
  }

  // The state may have set a slow game speed, and the clock takes a while to follow a change.
  void predict_past(Tick tick) {
    for (Ticks frame = 0; frame < kTicksPerSecond && playback_.current().tick <= tick; ++frame) {
      predict(1);
    }
  }

  void draw() {
    const render::Frame frame{.previous = &playback_.previous(),
                              .current = &playback_.current(),
                              .between = playback_.between(),
                              .fresh_events = fresh_,
                              .seconds = 1.0F / kTicksPerSecond,
                              .recent_events = playback_.recent_events(),
                              .may_split = true};
    stage_.advance(frame, 16.0F / 9);
    for (std::size_t pane = 0; pane < stage_.split().panes().size(); ++pane) {
      const render::MovingParts parts = stage_.model(frame, pane);
      for (const auto* mesh : {&parts.props.mesh, &parts.figures, &parts.spirits}) {
        expect_drawable(*mesh);
      }
      EXPECT_LT(parts.overlay.size(), 10'000U);
      std::vector<render::MuralVertex> skins;
      for (const render::Skin& skin : parts.skins) model_skin(skins, album_, skin);
      EXPECT_EQ(skins.size() % 3, 0U);
    }
  }

  void consult() {
    const State& state = playback_.current();
    for (Seat seat = 0; seat < kSeats; ++seat)
      EXPECT_LT(prompts_for(*world_, state, seat).size(), 999U);
    EXPECT_LE(ui::captions_of(*world_, state, {}).advice.size(), kSeats);
    EXPECT_LE(ui::finale_of(*world_, state).value_or(ui::Finale{}).strength(), 1);
    EXPECT_EQ(ui::tally_of(*world_, state).size(), world_->districts().size());
    EXPECT_GT(ui::window_on(ui::map_of(*world_, state), kNoEntity).size.x, 0);
    for (const audio::Cue& cue :
         ear_.listen(*world_, state, std::exchange(fresh_, {}), {true, true})) {
      EXPECT_TRUE(cue.placing.gain >= 0 && cue.placing.gain <= 1 && std::abs(cue.placing.pan) <= 1);
    }
    EXPECT_TRUE(unpack_input(pack_input(next_input({}, companion_->decide(*world_, state, 1)))));
    EXPECT_FALSE(take_save(*world_, playback_.confirmed()).checkpoint.empty());
  }

  void build_scenery(Random& random) const {
    const glm::vec3 eye = stage_.view().eye.origin;
    const auto build_some = [&](const auto& builder) {
      const std::vector<render::Parcel> parcels = builder.parcels_near(eye);
      for (int count = 0; count < 2 && !parcels.empty(); ++count) {
        const auto detail = static_cast<render::Detail>(random.between(0, 2));
        expect_drawable(builder.build(parcels[random.next() % parcels.size()], detail).mesh);
      }
    };
    build_some(render::Roadway{*world_});
    build_some(render::City{*world_, true});
    for (const render::Panel& panel : render::plan_panels(*world_)) {
      EXPECT_EQ(model_panel(*world_, album_, panel).size() % 3, 0U);
    }
  }

 private:
  std::shared_ptr<const World> world_;
  Playback playback_{{.world = world_}};
  Micros now_ = 0;
  Events fresh_;
  std::unique_ptr<Pilot> wanderer_ = make_wanderer(1);
  std::unique_ptr<Companion> companion_ = make_companion();
  render::Stage stage_{*world_};
  render::Album album_ = render::lay_out_album(*world_);
  audio::Ear ear_;
};

TEST(SenselessServer, CannotCrashOrHangThePredictionThePictureOrTheSound) {
  const char* asked = std::getenv("HANDFAST_SEEDS");
  const int seeds = asked != nullptr ? std::stoi(asked) : 20;
  for (int seed = 0; seed < seeds; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random{static_cast<std::uint64_t>(seed)};
    Player player{senseless_world(random)};
    Tick tick = seed % 4 == 0 ? kLastTick - 40 : kTicksInSnapshot;
    for (int round = 0; round < 5; ++round) {
      ASSERT_TRUE(
          player.accepts(senseless_state(player.world(), tick += kTicksInSnapshot, random)));
      // First as it was sent, and then as the rules go on from it.
      player.draw();
      player.consult();
      player.predict_past(tick);
      EXPECT_GT(player.playback().current().tick, tick);
      player.draw();
      player.consult();
    }
    player.build_scenery(random);
  }
}

Street lane(std::string name = "lane") {
  Street street{.name = std::move(name), .size = {40_fx, 20_fx}};
  street.blocks = {{polygon_of({{0_fx, 18_fx}, street.size})}};
  street.edges = {{{0_fx, 18_fx}, {40_fx, 18_fx}}};
  street.objects = {
      make_object(ObjectClass::Checkpoint, street.name + " start", box_on({20_fx, 18_fx}, {}))};
  return street;
}

void heap(Street& street, std::size_t count, ObjectClass kind, Box area) {
  while (count-- > 0) {
    const std::string name = street.name + std::to_string(street.objects.size());
    street.objects.push_back(make_object(kind, name, area));
  }
}

World world_of(std::vector<Street> streets) {
  return World::assemble("w", std::move(streets)).value();
}

// Made by hand, since the rules would put out everything in the street.
State state_at_start(const World& world) {
  State state{.tick = 10, .progress = {world.start()}};
  for (Runner& runner : state.runners) {
    runner.body.position = {20_fx, 18_fx};
    runner.checkpoint = world.start();
    runner.facing = 1;
  }
  state.runners[1].role = Role::Striker;
  return state;
}

TEST(SenselessServer, WithAHeapOfCratesIsShownWithoutPrediction) {
  Street street = lane();
  heap(street, 4000, ObjectClass::Crate, {{10_fx, 10_fx}, {18_fx, 18_fx}});
  Player player{world_of({street})};
  State state = state_at_start(player.world());
  for (int round = 0; round < 3; ++round) {
    state.tick += kTicksInSnapshot;
    ASSERT_TRUE(player.accepts(state));
    player.predict(kTicksInSnapshot);
    EXPECT_EQ(first_difference(player.playback().current(), state), std::nullopt);
  }
}

TEST(SenselessServer, CannotDrawAThrowAcrossTheWholePlan) {
  Street far = lane("far");
  far.path = Path{{.nodes = {{kMaxPlanCoordinate, 0}}}};
  Street near = lane();
  near.next_name = far.name;
  const World world = world_of({near, far});
  State state = state_at_start(world);
  for (Runner& runner : state.runners) runner.body.position.x = 38_fx;
  state.link = {.grip = Grip::Joined, .wind_up = WindUp::Throw, .launch = {0.4_fx, -0.4_fx}};
  state.link.wind_up_since = 1;
  state.tick = 100;
  render::Sprites dots;
  render::add_launch_arc(dots, world, state);
  EXPECT_THAT(dots.size(), testing::AllOf(testing::Gt(0U), testing::Lt(3000U)));
}

TEST(SenselessServer, CannotFillAFrameWithProps) {
  Street street = lane();
  heap(street, 40, ObjectClass::Door, {{0_fx, 0_fx}, {80_fx, 80_fx}});
  for (Object& door : std::span{street.objects}.subspan(1)) door.set(Property::Seconds, 6000);
  Player player{world_of({street})};
  ASSERT_TRUE(player.accepts(state_at_start(player.world())));
  player.draw();
}

TEST(SenselessServer, CannotFillAPatchWithTerrain) {
  Street street = lane();
  street.edges.resize(1000, {{0_fx, 9_fx}, {24_fx, 9_fx}, {Material::Grass}});
  const World world = world_of({street});
  const render::Roadway roadway{world};
  expect_drawable(roadway.build(roadway.parcels_near({}).front()).mesh);
}

TEST(SenselessServer, CannotFillTheViewWithStreets) {
  std::vector<Street> streets;
  while (streets.size() < 1500) streets.push_back(lane(std::to_string(streets.size())));
  const World world = world_of(std::move(streets));
  EXPECT_LE(render::Roadway{world}.parcels_near({}).size(), 1024U);
  EXPECT_LE(render::Survey{world}.around({}, 50).milestones().size(), 1024U);
}

TEST(SenselessServer, CannotFillAFrameWithEvents) {
  Events events;
  for (EntityId entity = 0; entity < 5000; ++entity)
    events.push_back({.entity = entity, .tick = 1});
  Events fresh;
  EventFilter{}.pass(events, fresh);
  EXPECT_EQ(fresh.size(), EventFilter::kMostEvents);
  RecentEvents recent;
  recent.replace(0, 1, events);
  EXPECT_EQ(std::ssize(recent.all()), RecentEvents::kMostEvents);
}

TEST(SenselessServer, CannotSendABotRoundARingOfDropsForEver) {
  std::vector streets{lane("one"), lane("two"), lane("out of reach")};
  for (std::size_t id = 0; id < 2; ++id) {
    heap(streets[id], 1, ObjectClass::Drop, {{1_fx, 5_fx}, {39_fx, 9_fx}});
    streets[id].objects.back().set_text(Property::To, streets[1 - id].name);
    streets[id].objects.back().set_numbers(Property::At, {20_fx + Fixed::from_raw(1)});
  }
  EXPECT_FALSE(way_through_city(world_of(streets), {0, {2_fx, 2_fx}}, {2, {}}));
}

TEST(SenselessServer, CannotPileUpWorldsThatItNeverFinishesSending) {
  ClientStore store = ClientStore::open(std::nullopt).value();
  const auto send_half = [&](const std::string& name) {
    Pack pack = write_pack(world_of({lane(name), lane("never sent")}));
    const BlobEntry street = list_blobs(pack.manifest).value().front();
    Download download{
        {0, 0, hash_blob(pack.manifest), static_cast<std::uint32_t>(pack.manifest.size())}, store};
    for (const Bytes& blob : {pack.manifest, pack.blobs[street.hash]}) {
      EXPECT_TRUE(download.next_want().value());
      EXPECT_TRUE(download.add({blob}).value());
    }
    EXPECT_FALSE(download.add({}));
    return street;
  };
  const BlobEntry first = send_half("first");
  EXPECT_NE(store.find_blob(send_half("second")), nullptr);
  EXPECT_EQ(store.find_blob(first), nullptr);
}

std::string fault_in(std::vector<Street> streets) {
  const auto world = World::assemble("w", std::move(streets));
  return world ? "none" : world.error().message;
}

TEST(CrowdedWorld, IsRefusedWithItsCause) {
  Street wall = lane();
  heap(wall, 1, ObjectClass::ShiftingWall, {{-60_fx, -60_fx}, {60_fx, 60_fx}});
  EXPECT_THAT(fault_in({wall}), HasSubstr("'lane1' covers more than 10000 tiles"));

  Street terrain = lane();
  terrain.edges.resize(kMaxEntriesPerColumn + 1, {{9_fx, 9_fx}, {10_fx, 9_fx}});
  EXPECT_THAT(fault_in({terrain}), HasSubstr("too much terrain near x = 8"));

  std::vector endless{lane()};
  while (endless.size() <= 100) {
    endless.push_back({.name = std::to_string(endless.size()), .size = {10'000_fx, 1_fx}});
  }
  EXPECT_THAT(fault_in(endless), HasSubstr("end to end"));

  Street tracks = lane();
  heap(tracks, 10, ObjectClass::Platform, {});
  for (Object& platform : std::span{tracks.objects}.subspan(1)) {
    platform.points.resize(kMaxWorldTrackPoints / 10 + 1);
    platform.spacing = kMinTrackSpacing;
  }
  EXPECT_THAT(fault_in({tracks}), HasSubstr("points along tracks"));

  Street wires = lane();
  heap(wires, kMaxWorldWires / kMaxWiresPerObject + 1, ObjectClass::Timer, {});
  for (Object& timer : std::span{wires.objects}.subspan(1)) {
    timer.wires.resize(kMaxWiresPerObject, {Property::WiredTo, "lane1"});
  }
  EXPECT_THAT(fault_in({wires}), HasSubstr("wires, and the limit"));

  Street districts = lane();
  heap(districts, kMaxDistricts + 1, ObjectClass::District, {});
  for (Object& district : std::span{districts.objects}.subspan(1)) {
    district.set_text(Property::Title, district.name);
  }
  EXPECT_THAT(fault_in({districts}), HasSubstr("more than 256 titles"));
}

}  // namespace
}  // namespace handfast::test
