#include <cmath>
#include <string>
#include <utility>

#include "common/base/random.hpp"
#include "tests/testkit/game_data.hpp"
#include "tests/testkit/names.hpp"

namespace handfast::testkit {
namespace {

Buttons buttons_of(Keys keys) {
  const auto bit_if = [keys](Keys key, Button button) {
    return (keys & key) != 0 ? bit(button) : 0;
  };
  return static_cast<Buttons>(bit_if(kJump, Button::Jump) | bit_if(kHand, Button::Hand) |
                              bit_if(kThrow, Button::Throw) | bit_if(kUse, Button::Use) |
                              bit_if(kTool, Button::Tool));
}

double axis_of(Keys keys, Keys back, Keys on) {
  return ((keys & on) != 0 ? 1 : 0) - ((keys & back) != 0 ? 1 : 0);
}

std::int8_t steps_of(double value, int steps_per_unit, int most, const char* what) {
  const double steps = std::round(value * steps_per_unit);
  if (std::isnan(steps) || std::abs(steps) > most) throw Failure{what};
  return static_cast<std::int8_t>(steps);
}

Intent& take_over(Player::Data& player) {
  player.present().pilot.reset();
  return player.client.intent;
}

void hand_over(Player::Data& player, std::unique_ptr<Pilot> pilot) {
  take_over(player) = {};
  player.client.pilot = std::move(pilot);
}

}  // namespace

LinkProfile profile_of(const Link& link) {
  const auto is_up_to = [](double value, double most) { return value >= 0 && value <= most; };
  if (!is_up_to(link.round_trip_ms, 1000) || !is_up_to(link.jitter_ms, 1000) ||
      !is_up_to(link.loss_percent, 100)) {
    throw Failure{"a link's round trip and jitter are 0 to 1000 ms, and its loss is 0 to 100%"};
  }
  return {link.round_trip_ms, link.jitter_ms, link.loss_percent};
}

test::Client& Player::Data::present() {
  if (!client.session) throw Failure{"this player has left"};
  return client;
}

void Player::Data::bide_until(Epoch epoch) {
  awaited = epoch;
  client.is_biding = true;
}

void Player::Data::on_joined(const Pack& /*pack*/, const World& /*world*/, Epoch epoch) {
  if (epoch == awaited) client.is_biding = false;
}

void Player::Data::on_confirmed(const handfast::State& state,
                                std::span<const TickInputs> /*inputs*/,
                                std::span<const handfast::Event> events) {
  venue.overhear(state, events);
}

int Player::seat() const { return static_cast<int>(data_->present().session->seat()) + 1; }

void Player::hold(Keys keys) {
  tilt({axis_of(keys, kLeft, kRight), axis_of(keys, kUp, kDown)});
  take_over(*data_).held = buttons_of(keys);
}

void Player::tap(Keys buttons) {
  if ((buttons & (kLeft | kRight | kUp | kDown)) != 0) {
    throw Failure{"a direction cannot be tapped; hold it"};
  }
  take_over(*data_).tapped |= buttons_of(buttons);
}

void Player::tilt(Point stick) {
  const auto steps = [](double value) {
    return steps_of(value, Stick::kFull, Stick::kFull, "each axis of a stick is from -1 to 1");
  };
  take_over(*data_).stick = {steps(stick.x), steps(stick.y)};
}

void Player::aim(Point from_hand) {
  const auto steps = [](double value) {
    return steps_of(value, Aim::kStepsPerTile, Aim::kFurthest, "an aim is within 31 tiles");
  };
  take_over(*data_).aim = {steps(from_hand.x), steps(from_hand.y)};
}

void Player::command(std::string_view name) {
  take_over(*data_).command = test::command_named(name);
}

void Player::follow(std::string_view steps) {
  const test::Client& client = data_->present();
  const std::string role = client.self().role == Role::Alchemist ? "alchemist: " : "striker: ";
  // A route must have a goal, though only its steps are used.
  const std::string lines = role + std::string{steps} + "\ngoal: both standing";
  Route route = test::route_of_lines(*client.session->world(), lines, "the steps");
  hand_over(*data_, make_route_pilot(std::move(route), data_->seed));
}

void Player::wander() {
  hand_over(*data_, make_wanderer(scramble(data_->seed) + data_->present().session->seat()));
}

bool Player::is_done() const {
  const test::Client& client = data_->present();
  return client.pilot && client.pilot->is_done();
}

void Player::set_link(const Link& link) {
  data_->venue.set_link(data_->present(), profile_of(link));
}

void Player::leave() { data_->present().session.reset(); }

State Player::shown() const {
  const OnlineSession& session = *data_->present().session;
  return test::described(session.world(), session.current());
}

std::uint64_t Player::corrections() const {
  return data_->present().session->link_quality().value_or(LinkQuality{}).corrections;
}

}  // namespace handfast::testkit
