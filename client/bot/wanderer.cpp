#include "client/bot/pilot.hpp"
#include "common/base/random.hpp"
#include "common/sim/queries.hpp"

namespace handfast {
namespace {

class Wanderer final : public Pilot {
 public:
  explicit Wanderer(std::uint64_t seed) : random_{seed} {}

  Intent decide(const World& world, const State& shown, Seat seat) override {
    if (shown.tick >= mood_ends_) change_mood(shown.tick);
    intent_.tapped = 0;
    intent_.command = Command::None;
    // About five changes a second, as from a busy player.
    if (random_.between(0, 11) != 0) return intent_;

    const int choice = random_.between(0, 99);
    if (choice < 45) {
      steer(world, shown, seat);
    } else if (choice < 78) {
      intent_.held ^= bit(Button::Jump);
    } else if (choice < 85) {
      intent_.tapped = bit(Button::Throw);
    } else if (choice < 95) {
      const bool uses = random_.percent(40);
      intent_.held = uses ? intent_.held | bit(Button::Use) : intent_.held & ~bit(Button::Use);
    } else if (choice < 99) {
      intent_.held ^= bit(Button::Hand);
    } else if (random_.percent(10)) {
      intent_.command = Command::Respawn;
    }
    return intent_;
  }

 private:
  void change_mood(Tick now) {
    mood_ends_ = now + static_cast<Ticks>(random_.between(60, 360));
    is_sociable_ = random_.percent(60);
    heading_ = random_.percent(65) ? 1 : -1;
    intent_.held = is_sociable_ ? bit(Button::Hand) : 0;
  }

  void steer(const World& world, const State& shown, Seat seat) {
    const auto partner =
        offset_between(world, shown.runners[seat].body, shown.runners[other(seat)].body);
    const bool seeks = is_sociable_ && partner && shown.link.grip == Grip::None;
    const int side = seeks ? sign(partner->x) : heading_;
    int across = side * Stick::kFull;
    if (random_.percent(35)) across = random_.between(-Stick::kFull, Stick::kFull);
    if (random_.percent(10)) across = 0;
    const int down = random_.percent(60) ? 0 : random_.between(-Stick::kFull, Stick::kFull);
    intent_.stick = {static_cast<std::int8_t>(across), static_cast<std::int8_t>(down)};
  }

  Random random_;
  Intent intent_;
  Tick mood_ends_ = kNever;
  bool is_sociable_ = false;
  int heading_ = 1;
};

}  // namespace

std::unique_ptr<Pilot> make_wanderer(std::uint64_t seed) {
  return std::make_unique<Wanderer>(seed);
}

}  // namespace handfast
