#include "client/bot/route_recorder.hpp"

#include <cmath>
#include <sstream>
#include <string_view>

#include "client/bot/vocabulary.hpp"
#include "common/sim/role_name.hpp"
#include "common/sim/step.hpp"

namespace handfast {
namespace {

std::string quoted(const std::string& name) {
  return name.find_first_of(" \t,#:+-") == std::string::npos ? name : '"' + name + '"';
}

std::string number(double value) {
  std::ostringstream text;
  text << value;
  return text.str();
}

std::string pair_of(int x, int y, double steps_each) {
  return number(x / steps_each) + " " + number(y / steps_each);
}

std::string steering(Stick stick) {
  if (stick == Stick{}) return "stop";
  if (stick.x % Stick::kFull != 0 || stick.y % Stick::kFull != 0) {
    return "steer " + pair_of(stick.x, stick.y, Stick::kFull);
  }
  const std::string upright = stick.y == 0 ? "" : (stick.y < 0 ? "up" : "down");
  const std::string across = stick.x == 0 ? "" : (stick.x < 0 ? "left" : "right");
  return "steer " + upright + (upright.empty() || across.empty() ? "" : "-") + across;
}

// Each with a comma before it.
std::string steps_between(const Input& before, const Input& now) {
  std::string steps;
  if (now.stick != before.stick) steps += ", " + steering(now.stick);
  if (now.aim != before.aim) {
    steps += ", point " + pair_of(now.aim.x, now.aim.y, Aim::kStepsPerTile);
  }
  for (std::size_t index = 0; index < kButtonCount; ++index) {
    const Buttons button = bit(static_cast<Button>(index));
    const bool goes_down = (now.held & ~before.held & button) != 0;
    const std::string word{kButtonWords[index]};
    if (goes_down) steps += ", hold " + word;
    if (!goes_down && now.presses[index] != before.presses[index]) steps += ", tap " + word;
    if ((before.held & ~now.held & button) != 0) steps += ", release " + word;
  }
  // Last, since it takes its tick.
  if (now.commands != before.commands && now.command != Command::None) {
    steps += ", " + std::string{kCommandPhrases[static_cast<std::size_t>(now.command) - 1]};
  }
  return steps;
}

// By the nearest thing on the street that never moves.
std::string goal_for(const World& world, const Runner& runner) {
  const Street& street = world.street(runner.body.street);
  const auto way_from = [&](const Object& object) {
    return runner.body.position - object.area.foot();
  };
  const Object* nearest = nullptr;
  for (const Object& object : street.objects) {
    const bool is_landmark = object.kind == ObjectClass::Checkpoint ||
                             object.kind == ObjectClass::Marker || object.kind == ObjectClass::Lamp;
    if (is_landmark &&
        (nearest == nullptr || abs(way_from(object).x) < abs(way_from(*nearest).x))) {
      nearest = &object;
    }
  }
  const std::string who = role_name(runner.role);
  std::string goal = who + " in " + quoted(street.name);
  if (nearest == nullptr) return goal;
  const auto place = [&](double slack) {
    const double further = std::round(way_from(*nearest).x.to_double()) + slack;
    return quoted(nearest->name) + (further < 0 ? " - " : " + ") + number(std::abs(further));
  };
  return goal + ", " + who + " past " + place(-2) + ", " + who + " before " + place(2);
}

}  // namespace

State after_restart(const World& world, State state) {
  TickInputs inputs{.seats = {state.runners[0].input, state.runners[1].input}};
  Events unheard;
  for (Ticks tick = 0; tick <= kTicksPerSecond; ++tick) {
    const Intent intent{.command = tick == 0 ? Command::RestartSection : Command::None};
    for (Input& input : inputs.seats) input = next_input(input, intent);
    step(world, state, inputs, unheard);
  }
  return state;
}

RouteRecorder::RouteRecorder(const World& world, const State& opening)
    : world_{world},
      checkpoint_{opening.progress.checkpoint},
      roles_{opening.runners[0].role, opening.runners[1].role},
      clock_{opening.tick - opening.progress.restarted_at},
      last_{opening.runners[0].input, opening.runners[1].input} {}

void RouteRecorder::add(const std::array<Input, kSeats>& inputs) {
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const std::string steps = steps_between(last_[seat], inputs[seat]);
    if (steps.empty()) continue;
    lines_ += std::string{role_name(roles_[seat])} + ": wait until " + std::to_string(clock_) +
              " ticks" + steps + "\n";
  }
  last_ = inputs;
  ++clock_;
}

std::string RouteRecorder::text(const State& end) const {
  std::string text = "version: 1\nstart: " + quoted(world_.object(checkpoint_).name) + "\n";
  for (const Role role : {Role::Alchemist, Role::Striker}) {
    text += "goal: " + goal_for(world_, end.runner(role)) + "\n";
  }
  return text + "\nboth: start clock\n" + lines_ + "both: wait until " + std::to_string(clock_) +
         " ticks, stop\n";
}

}  // namespace handfast
