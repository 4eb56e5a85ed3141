#include <array>
#include <cstdint>

#include "client/bot/pilot.hpp"
#include "common/base/random.hpp"
#include "common/sim/queries.hpp"

namespace handfast {
namespace {

class Wanderer final : public Pilot {
 public:
  explicit Wanderer(std::uint64_t seed) : random_{seed}, tool_random_{~seed} {}

  Intent decide(const World& world, const State& shown, Seat seat) override {
    if (shown.tick >= mood_ends_) change_mood(shown.tick);
    intent_.tapped = 0;
    intent_.command = Command::None;
    use_tool(shown, seat);
    // About five changes a second, as from a busy player.
    if (random_.between(0, 11) != 0) return intent_;

    const int choice = random_.between(0, 99);
    if (choice < 45) {
      steer(world, shown, seat);
    } else if (choice < 78) {
      intent_.held ^= bit(Button::Jump);
    } else if (choice < 85) {
      intent_.tapped |= bit(Button::Throw);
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
    plays_with_tool_ = tool_random_.percent(40);
  }

  void use_tool(const State& shown, Seat seat) {
    if (tool_random_.between(0, 19) != 0) return;
    const bool is_asked = shown.runners[other(seat)].tool.offers_trade();
    if ((intent_.held & bit(Button::Tool)) != 0) {
      intent_.held &= ~bit(Button::Tool);
    } else if (tool_random_.percent(is_asked ? 30 : 2)) {
      intent_.command = Command::TradeRoles;
    } else if (tool_random_.percent(3)) {
      give_rare_command();
    } else if (plays_with_tool_ && tool_random_.percent(20)) {
      intent_.command = Command::CyclePotion;
    } else if (plays_with_tool_) {
      const auto steps = [&] { return static_cast<std::int8_t>(tool_random_.between(-24, 24)); };
      intent_.aim = tool_random_.percent(30) ? Aim{} : Aim{steps(), steps()};
      (tool_random_.percent(30) ? intent_.tapped : intent_.held) |= bit(Button::Tool);
    }
  }

  void give_rare_command() {
    constexpr std::array kCommands{Command::Mark, Command::CountDown, Command::ReturnToPartner,
                                   Command::RestartSection};
    intent_.command = kCommands[tool_random_.next() % kCommands.size()];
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
  Random tool_random_;
  Intent intent_;
  Tick mood_ends_ = kNever;
  bool is_sociable_ = false;
  bool plays_with_tool_ = false;
  int heading_ = 1;
};

}  // namespace

std::unique_ptr<Pilot> make_wanderer(std::uint64_t seed) {
  return std::make_unique<Wanderer>(seed);
}

}  // namespace handfast
