#include "tests/lab/verify/flailing.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "common/sim/nearby.hpp"
#include "common/sim/tuning.hpp"

namespace handfast {
namespace {

constexpr int kFullJump = 45;
constexpr int kLatestJump = 5;  // after leaving an edge
constexpr Vec2 kToolRange{24_fx, 14_fx};

bool is_worth_a_shot(const Object& object) {
  using enum ObjectClass;
  constexpr std::array kKinds{Masonry, Target, Lever, Thicket, Tree, Bridge, Enemy};
  return std::ranges::find(kKinds, object.kind) != kKinds.end();
}

Vec2 point_in(Box box, Random& random) {
  return {Fixed::from_raw(random.between(box.min.x.raw, box.max.x.raw)),
          Fixed::from_raw(random.between(box.min.y.raw, box.max.y.raw))};
}

}  // namespace

Intent Flailing::next(const Runner& runner) {
  intent_.tapped = 0;
  intent_.command = Command::None;
  intent_.held &= ~bit(Button::Tool);
  if (move_left_-- == 0) choose_move(runner);

  if (jumps_at_edge_ && !runner.body.on_ground()) {
    jumps_at_edge_ = false;
    jump_in_ = random_.percent(50) ? kLatestJump - 1 : random_.between(0, kLatestJump);
  }
  if (runner.motion == Motion::WallSliding && jump_in_ < 0 && random_.percent(25)) {
    jump_in_ = 0;
    if (random_.percent(50)) intent_.stick.x = static_cast<std::int8_t>(-intent_.stick.x);
  }
  if (jump_in_ >= 0 && jump_in_-- == 0) {
    intent_.tapped |= bit(Button::Jump);
    jump_left_ = random_.percent(75) ? kFullJump : random_.between(1, 20);
    // Most jumps are seen through.
    if (random_.percent(70)) move_left_ = std::max(move_left_, kFullJump + 10);
  }
  intent_.held &= ~bit(Button::Jump);
  if (jump_left_ > 0) intent_.held |= bit(Button::Jump);
  jump_left_ = std::max(jump_left_ - 1, 0);
  return intent_;
}

void Flailing::choose_move(const Runner& runner) {
  move_left_ = random_.between(4, 50);
  int side = random_.percent(70) ? heading_ : -heading_;
  if (random_.percent(12)) side = 0;
  int down = random_.percent(25) ? -1 : 0;
  if (random_.percent(6)) down = 1;
  intent_.stick = {static_cast<std::int8_t>(side * Stick::kFull),
                   static_cast<std::int8_t>(down * Stick::kFull)};

  jumps_at_edge_ = runner.body.on_ground() && random_.percent(55);
  if (!jumps_at_edge_ && random_.percent(70)) jump_in_ = random_.between(0, move_left_ / 2);

  intent_.held = random_.percent(15) ? bit(Button::Use) : 0;
  if (random_.percent(25)) {
    intent_.aim = choose_aim(runner);
    intent_.held |= bit(Button::Tool);
    if (random_.percent(30)) intent_.command = Command::CyclePotion;
  }
}

Aim Flailing::choose_aim(const Runner& runner) {
  const Vec2 shoulder = runner.body.position - Vec2{{}, tuning::kShoulderHeight};
  const Box range = grown({shoulder, shoulder}, kToolRange);
  std::vector<Box> sights{range};
  for_each_object_near(world_, runner.body.street, range, [&](const Object& object, Vec2 shift) {
    if (!is_worth_a_shot(object)) return;
    if (object.kind == ObjectClass::Bridge) {
      for (const Vec2 anchor : object.points) sights.push_back({anchor + shift, anchor + shift});
    } else {
      const bool is_spot = spec_of(object.kind).geometry == Geometry::Spot;
      sights.push_back((is_spot ? box_on(object.area.foot(), {1_fx, 2_fx}) : object.area) + shift);
    }
  });
  const Vec2 offset = point_in(sights[random_.next() % sights.size()], random_) - shoulder;
  const auto steps = [](Fixed tiles) {
    return static_cast<std::int8_t>((limit(tiles, 31_fx) * Aim::kStepsPerTile + 0.5_fx).floor());
  };
  return {steps(offset.x), steps(offset.y)};
}

}  // namespace handfast
