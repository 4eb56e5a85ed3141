#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "common/base/random.hpp"
#include "common/level/checks.hpp"
#include "tests/scenes/foes.hpp"

namespace handfast {
namespace {

using enum Response;
using testing::HasSubstr;

constexpr Fixed kRadius = 0.15_fx;
// The dummy's hitbox, which every case reshapes: 1 wide and 1.5 high.
constexpr double kX = 30;
constexpr double kTop = kArenaFloor - 1.5;

std::vector<Fixed> fixed(const std::vector<double>& numbers) {
  std::vector<Fixed> list;
  list.reserve(numbers.size());
  for (const double number : numbers) list.push_back(Fixed::nearest(number));
  return list;
}

struct SplitText {
  std::vector<double> columns;
  std::vector<double> rows;
  std::vector<double> boxes;
  std::string responses;
};

Object dummy(ShapeKind shape, const SplitText& split = {}, int facing = 1) {
  Object object = foe("dummy", kX, kArenaFloor)
                      .with(Property::HitShape, static_cast<int>(shape) + 1)
                      .with(Property::Side, facing < 0 ? kFacingLeft : 0)
                      .with(Property::Health, 100_fx);
  object.set_numbers(Property::SplitColumns, fixed(split.columns));
  object.set_numbers(Property::SplitRows, fixed(split.rows));
  object.set_numbers(Property::SplitBoxes, fixed(split.boxes));
  object.set_text(Property::PartResponses, split.responses);
  return object;
}

Scene scene_with(const Object& object, int seam = 0) {
  return Scene{SceneLayout{.picture = arena(1, 2), .objects = {object}, .seam = seam}};
}

// From shares of the dummy's hitbox.
Vec2 at_share(double x, double y, int facing = 1) {
  return point(kX + (x - 0.5) * facing, kTop + 1.5 * y);
}

// Flies straight through `target`, a third of a tile a tick, until it meets something.
std::optional<EnemyHit> shoot(const Scene& scene, Vec2 target, Vec2 heading) {
  const Vec2 move = with_length(heading, 0.33_fx);
  for (int tick = -12; tick < 12; ++tick) {
    const auto hit = sweep_enemies(scene.world(), scene.state(), {0, target + move * tick}, move,
                                   kRadius, Role::Striker);
    if (hit) return hit;
  }
  return std::nullopt;
}

Response response_of(const std::optional<EnemyHit>& hit) { return hit ? hit->response : Ignore; }

enum Side : std::uint8_t { Top, Front, Bottom, Back };
constexpr std::array kSideFlags{Property::SolidTop, Property::SolidRight, Property::SolidBottom,
                                Property::SolidLeft};
constexpr std::array<Vec2, 4> kHeadings{point(0, 1), point(-1, 0), point(0, -1), point(1, 0)};

// For a shot at the middle from each side: the side that owns the edge it meets, and the normal.
struct Face {
  Side owner;
  Vec2 normal;
};
struct ShapeCase {
  ShapeKind shape;
  std::array<Face, 4> faces;
};
constexpr Face kTopFace{Top, point(0, -1)};
constexpr Face kFrontFace{Front, point(1, 0)};
constexpr Face kBottomFace{Bottom, point(0, 1)};
constexpr Face kBackFace{Back, point(-1, 0)};
// The box is taller than wide, so its diagonals face sideways more than up or down.
constexpr Face kUpBack{Back, point(-0.832, -0.555)};
constexpr Face kUpFront{Front, point(0.832, -0.555)};
constexpr Face kDownBack{Back, point(-0.832, 0.555)};
constexpr Face kDownFront{Front, point(0.832, 0.555)};
constexpr std::array<ShapeCase, 8> kShapes{{
    {ShapeKind::Box, {kTopFace, kFrontFace, kBottomFace, kBackFace}},
    {ShapeKind::Circle, {kTopFace, kFrontFace, kBottomFace, kBackFace}},
    {ShapeKind::RisingLine, {kUpBack, kDownFront, kDownFront, kUpBack}},
    {ShapeKind::FallingLine, {kUpFront, kUpFront, kDownBack, kDownBack}},
    {ShapeKind::LowerLeft, {kUpFront, kUpFront, kBottomFace, kBackFace}},
    {ShapeKind::LowerRight, {kUpBack, kFrontFace, kBottomFace, kUpBack}},
    {ShapeKind::UpperLeft, {kTopFace, kDownFront, kDownFront, kBackFace}},
    {ShapeKind::UpperRight, {kTopFace, kFrontFace, kDownBack, kDownBack}},
}};

void expect_faces(const ShapeCase& each, unsigned sides, int facing) {
  Object object = dummy(each.shape, {.responses = "deflect"}, facing);
  for (std::size_t side = 0; side < 4; ++side) {
    object.set(kSideFlags[side], static_cast<int>(sides >> side & 1U));
  }
  const Scene scene = scene_with(object);
  for (std::size_t from = 0; from < 4; ++from) {
    SCOPED_TRACE(testing::Message() << "shape " << static_cast<int>(each.shape) << ", sides "
                                    << sides << ", facing " << facing << ", from " << from);
    const Face face = each.faces[from];
    const auto hit =
        shoot(scene, at_share(0.5, 0.5), {kHeadings[from].x * facing, kHeadings[from].y});
    ASSERT_EQ(hit.has_value(), (sides >> face.owner & 1U) != 0);
    if (!hit) continue;
    EXPECT_NEAR(hit->normal.x.to_double(), face.normal.x.to_double() * facing, 0.002);
    EXPECT_NEAR(hit->normal.y.to_double(), face.normal.y.to_double(), 0.002);
  }
}

TEST(Hitbox, EachShapeStopsAShotOnlyByTheSidesThatAreOn) {
  for (const ShapeCase& each : kShapes) {
    for (unsigned sides = 0; sides < 16; ++sides) {
      for (const int facing : {1, -1}) expect_faces(each, sides, facing);
    }
  }
}

// `parts` is the response in the middle of each ninth of the hitbox, row by row.
struct SplitCase {
  const char* name;
  SplitText split;
  std::string parts;
};

const std::vector<SplitCase>& splits() {
  static const std::vector<SplitCase> cases{
      {"whole", {.responses = "weak point"}, "WWWWWWWWW"},
      {"two columns", {.columns = {0.3}, .responses = "weak_point, deflect"}, "WDDWDDWDD"},
      {"two columns, moved", {.columns = {0.7}, .responses = "weak_point, deflect"}, "WWDWWDWWD"},
      {"three columns", {.columns = {0.3, 0.7}, .responses = "hurt, absorb, deflect"}, "HADHADHAD"},
      {"two rows", {.rows = {0.7}, .responses = "absorb, hurt"}, "AAAAAAHHH"},
      {"three rows", {.rows = {0.3, 0.7}, .responses = "weak_point, ignore, hurt"}, "WWW...HHH"},
      {"2 by 2", {{0.3}, {0.7}, {}, "hurt, deflect / absorb, weak_point"}, "HDDHDDAWW"},
      {"3 by 2",
       {{0.3, 0.7}, {0.3}, {}, "hurt, deflect, absorb / weak_point, hurt, deflect"},
       "HDAWHDWHD"},
      {"2 by 3",
       {{0.7}, {0.3, 0.7}, {}, "hurt, deflect / absorb, weak_point / deflect, hurt"},
       "HHDAAWDDH"},
      {"3 by 3",
       {{0.3, 0.7},
        {0.3, 0.7},
        {},
        "hurt, deflect, absorb / weak_point, ignore, hurt / deflect, absorb, weak_point"},
       "HDAW.HDAW"},
      {"the first box wins",
       {.boxes = {-1, -1, 1.7, 1.7, 0.3, 0.3, 2, 2}, .responses = "deflect, weak_point"},
       "DD.DDW.WW"},
  };
  return cases;
}

Response named(char letter) { return static_cast<Response>(std::string{".HWDA"}.find(letter)); }

// The ninth that holds a point, which may lie beyond the hitbox.
std::size_t ninth_of(Vec2 position, int facing) {
  const auto band = [](double share) { return share < 0.3 ? 0U : (share < 0.7 ? 1U : 2U); };
  return band((position.y.to_double() - kTop) / 1.5) * 3 +
         band((position.x.to_double() - kX) * facing + 0.5);
}

// Returns how many of twelve shots, three from each side, hit.
int expect_parts(ShapeKind shape, const SplitCase& each, int facing) {
  const Scene whole = scene_with(dummy(shape, {}, facing));
  const Scene scene = scene_with(dummy(shape, each.split, facing));
  int hits = 0;
  for (const Vec2 heading : kHeadings) {
    for (const double lane : {0.15, 0.5, 0.85}) {
      const Vec2 target = heading.x == Fixed{} ? at_share(lane, 0.5) : at_share(0.5, lane);
      const auto touch = shoot(whole, target, heading);
      if (!touch) continue;
      const Response expected = named(each.parts[ninth_of(touch->place.position, facing)]);
      const auto hit = shoot(scene, target, heading);
      if (expected == Ignore) {
        EXPECT_TRUE(!hit || hit->place != touch->place) << "it should have gone on";
      } else {
        EXPECT_EQ(response_of(hit), expected) << "lane " << lane;
        ++hits;
      }
    }
  }
  return hits;
}

TEST(Hitbox, TheShotsCentrePicksThePartOfEachSplitOfEachShape) {
  for (const ShapeCase& shape : kShapes) {
    for (const SplitCase& each : splits()) {
      for (const int facing : {1, -1}) {
        SCOPED_TRACE(testing::Message() << each.name << ", shape " << static_cast<int>(shape.shape)
                                        << ", facing " << facing);
        EXPECT_GE(expect_parts(shape.shape, each, facing), 4);
      }
    }
  }
}

TEST(Hitbox, AShotPassesThroughAPartThatIgnoresItAndMeetsTheNext) {
  const Scene scene =
      scene_with(dummy(ShapeKind::Box, {.columns = {0.5}, .responses = "ignore, deflect"}));
  const auto hit = shoot(scene, at_share(0.5, 0.1), point(1, 0));
  ASSERT_EQ(response_of(hit), Deflect);
  EXPECT_NEAR(hit->place.position.x.to_double(), kX, 0.07);
  EXPECT_EQ(hit->normal, point(-1, 0));
  EXPECT_EQ(response_of(shoot(scene, at_share(0.2, 0.5), point(0, 1))), Ignore);
}

TEST(Hitbox, EachResponseDealsItsDamageAndHasItsOwnCue) {
  struct Case {
    const char* response;
    Fixed wounds;
    EventKind cue;
  };
  for (const Case& each : {Case{"hurt", 1_fx, EventKind::EnemyHurt},
                           Case{"weak_point", 3_fx, EventKind::EnemyHitWeakPoint},
                           Case{"deflect", 0_fx, EventKind::EnemyDeflected},
                           Case{"absorb", 0_fx, EventKind::EnemyAbsorbed}}) {
    const Scene scene = scene_with(dummy(ShapeKind::Box, {.responses = each.response}));
    const auto hit = shoot(scene, at_share(0.5, 0.5), point(1, 0));
    ASSERT_TRUE(hit);
    State state = scene.state();
    const Events events = between_ticks(
        scene.world(), state, [&](const TickContext& tick) { land_hit(tick, *hit, 1_fx); });
    EXPECT_EQ(foe_in(scene.world(), state).wounds, each.wounds) << each.response;
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0].kind, each.cue);
  }
}

// Follows a shot as the striker's would go, with no gravity, and counts its responses.
int responses_to(const Scene& scene, Vec2 from, Vec2 move) {
  int responses = 0;
  for (int tick = 0; tick < 24; ++tick) {
    const auto hit =
        sweep_enemies(scene.world(), scene.state(), {0, from}, move, kRadius, Role::Striker);
    from = hit ? hit->place.position : from + move;
    if (!hit) continue;
    ++responses;
    if (hit->response != Deflect) break;
    move -= hit->normal * narrow(dot(move, hit->normal)) * 2;
    from += move * (1_fx - hit->share);
  }
  return responses;
}

TEST(Hitbox, AShotAtTheJointOfTwoBodiesHasOneResponse) {
  const Scene scene = scene_with(foe("shield_bearer", kX, kArenaFloor));
  Random random{1};
  for (int trial = 0; trial < 500; ++trial) {
    const Vec2 move = with_length(point(random.between(-99, 99), random.between(1, 99)), 0.4_fx);
    const Vec2 joint = point(kX + random.between(35, 55) / 100.0, kArenaFloor - 1.7);
    ASSERT_EQ(responses_to(scene, joint - move * 10, move), 1) << "trial " << trial;
  }
}

TEST(Hitbox, NoShotSlipsThroughACorner) {
  Random random{2};
  for (const ShapeCase& each : kShapes) {
    const Scene scene = scene_with(dummy(each.shape, {.responses = "deflect"}));
    const Polygon outline = make_shape(each.shape, rectangle(kX - 0.5, kTop, 1, 1.5));
    for (int trial = 0; trial < 300; ++trial) {
      const Vec2 heading = point(random.between(-99, 99), random.between(-99, 99) + 0.5);
      const Vec2 move = with_length(heading, 0.45_fx);
      const Vec2 corner = outline.corners[static_cast<std::size_t>(trial) % outline.count];
      ASSERT_EQ(responses_to(scene, corner - move * 10, move), 1)
          << "shape " << static_cast<int>(each.shape) << ", trial " << trial;
    }
  }
}

TEST(Hitbox, IsHitFromAcrossASeam) {
  const Scene scene = scene_with(dummy(ShapeKind::Box), 30);
  ASSERT_EQ(foe_in(scene).body.street, 1);
  const auto hit = shoot(scene, at_share(0.5, 0.5), point(1, 0));
  ASSERT_TRUE(hit);
  EXPECT_NEAR(hit->place.position.x.to_double(), kX - 0.65, 0.001);
}

std::pmr::vector<Exposure> fire_at(const Scene& scene, Vec2 centre) {
  return enemies_around(scene.world(), scene.state(), {0, centre}, 4_fx, Role::Alchemist);
}

TEST(Exposure, IsMeasuredToTheNearestPointAndMeetsThePartThatFacesIt) {
  const Scene scene =
      scene_with(dummy(ShapeKind::LowerLeft, {.columns = {0.2}, .responses = "weak_point, hurt"}));
  struct Case {
    Vec2 centre;
    double distance;
    Response response;
  };
  for (const Case& each :
       {Case{at_share(-2, 0.5), 2, WeakPoint}, Case{at_share(0.3, 0.9), 0, Hurt},
        Case{at_share(1, 0), 0.832, Hurt}, Case{at_share(-3, -1), std::hypot(3, 1.5), WeakPoint}}) {
    const auto found = fire_at(scene, each.centre);
    ASSERT_EQ(found.size(), 1U);
    EXPECT_NEAR(found[0].distance.to_double(), each.distance, 0.001);
    EXPECT_EQ(found[0].response, each.response);
  }
  EXPECT_TRUE(fire_at(scene, at_share(-4.01, 0.5)).empty());
}

TEST(Exposure, AnEnemyOfTwoBodiesIsBurntOnceWithOneCueAndLosesExactlyTheSum) {
  const Scene scene = scene_with(foe("shield_bearer", kX, kArenaFloor));
  EXPECT_EQ(fire_at(scene, point(kX + 2, kArenaFloor)).at(0).response, Deflect);
  const auto behind = fire_at(scene, point(kX - 2, kArenaFloor));
  ASSERT_EQ(behind.size(), 1U);
  State state = scene.state();
  std::size_t cues = 0;
  for (; state.tick <= 45; ++state.tick) {
    cues += between_ticks(scene.world(), state, [&](const TickContext& tick) {
              scorch(tick, behind[0], Fixed::from_raw(7));
            }).size();
  }
  EXPECT_EQ(foe_in(scene.world(), state).wounds.raw, 45 * 7 * 3);
  EXPECT_EQ(cues, 1U);
}

std::string fault_in(const SplitText& split) {
  const auto checked = check_object(dummy(ShapeKind::Box, split), point(60, 10));
  return checked ? "" : checked.error().message;
}

TEST(HitboxProperties, MistakesNameTheirCause) {
  EXPECT_EQ(fault_in({.rows = {0.5}, .responses = " Weak Point ;  DEFLECT,"}), "");
  EXPECT_THAT(fault_in({.rows = {0.5}, .responses = "hurt, hurt, hurt"}),
              HasSubstr("lists 3, but the hitbox is split into 2"));
  EXPECT_THAT(fault_in({.responses = "bounce"}), HasSubstr("'bounce', which must be one of"));
  EXPECT_THAT(fault_in({.columns = {0.2, 0.4, 0.6}}), HasSubstr("one or two lines"));
  EXPECT_THAT(fault_in({.rows = {0.6, 0.4}}), HasSubstr("greater than the first"));
  EXPECT_THAT(fault_in({.boxes = {0, 0, 1}}), HasSubstr("an x, a y, a width and a height"));
  EXPECT_THAT(fault_in({.boxes = {0, 0, 1, 1, 0, 0, 0, 1}}), HasSubstr("box 2 of 'boxes' has no"));
  EXPECT_THAT(fault_in({.rows = {0.5}, .boxes = {0, 0, 1, 1}}), HasSubstr("not by both"));
}

TEST(Breeds, EveryRowHasAResponseForEachPart) {
  for (const Breed& breed : breeds_of(ObjectClass::Enemy)) {
    EXPECT_FALSE(breed.hitboxes.empty()) << breed.name;
    EXPECT_GT(breed.health, Fixed{}) << breed.name;
    for (const Hitbox& hitbox : breed.hitboxes) {
      EXPECT_EQ(hitbox.split.responses.size(), hitbox.split.parts()) << breed.name;
    }
  }
}

}  // namespace
}  // namespace handfast
