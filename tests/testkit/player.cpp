#include <array>
#include <chrono>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "common/base/random.hpp"
#include "common/net/pace.hpp"
#include "tests/testkit/game_data.hpp"
#include "tests/testkit/names.hpp"
#include "tests/testkit/or_fail.hpp"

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

std::optional<Role> role_named(const std::string& name) {
  if (name.empty()) return std::nullopt;
  if (name == "alchemist") return Role::Alchemist;
  if (name == "striker") return Role::Striker;
  throw Failure{"the roles are alchemist and striker, not '" + name + "'"};
}

const char* name_of_fault(FailureKind kind) {
  switch (kind) {
    case FailureKind::None: return "";
    case FailureKind::Unreachable: return "unreachable";
    case FailureKind::ChangedIdentity: return "changed_identity";
    case FailureKind::Refused: return "refused";
    default: return "other";
  }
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

Player::Data::Data(test::Venue& its_venue, std::uint64_t its_seed)
    : venue{its_venue}, seed{its_seed}, address{venue.add(client)} {
  client.after_frame = [this] {
    for (const ChatLine& line : client.session->fresh_chat()) {
      heard.push_back({line.seat ? static_cast<int>(*line.seat) + 1 : 0, line.text});
    }
  };
}

void Player::Data::open(const Visit& visit) {
  if (!(visit.patience >= Seconds{} && visit.patience <= std::chrono::hours{24})) {
    throw Failure{"a player's patience is from 0 to 24 hours"};
  }
  OnlineOptions options{
      .address = address,
      .room = visit.room,
      .checkpoint = visit.checkpoint,
      .unsaved = visit.is_unsaved,
      .accept_changed_identity = visit.accepts_new_identity,
      .predicts = !visit.is_light,
      .patience = std::chrono::duration_cast<std::chrono::microseconds>(visit.patience).count(),
      .observer = this,
      .name = visit.name,
      .role = role_named(visit.role),
      .is_fleeting = visit.is_fleeting};
  if (visit.seat != 0) options.seat = test::seat_numbered(visit.seat);
  if (!visit.home.empty()) options.data_dir = visit.home;
  is_in_main_room = normal_room_name(visit.room).value_or("") == kDefaultRoom;
  has_crashed = client.is_biding = client.is_frozen = false;
  client.session = test::or_fail(OnlineSession::open(std::move(options)));
}

const OnlineSession& Player::Data::seated() {
  const OnlineSession& session = *present().session;
  if (!session.world()) throw Failure{"this player never had a seat: " + client.failure()};
  return session;
}

void Player::Data::set_links(const LinkProfile& new_up, const LinkProfile& new_down) {
  up = new_up;
  down = new_down;
  venue.set_links(client, up, down);
}

test::Client& Player::Data::present() {
  if (!client.session) throw Failure{"this player has left"};
  return client;
}

void Player::Data::bide_until(Epoch epoch) {
  awaited = epoch;
  client.is_biding = true;
}

void Player::Data::on_joined(const Pack& pack, const World& /*world*/, Epoch epoch) {
  manifest_hash = hash_blob(pack.manifest);
  // A reload may have followed the edit, and epochs wrap.
  if (static_cast<std::int8_t>(epoch - awaited) >= 0) client.is_biding = false;
}

void Player::Data::on_confirmed(const handfast::State& state,
                                std::span<const TickInputs> /*inputs*/,
                                std::span<const handfast::Event> events) {
  if (is_in_main_room && manifest_hash == venue.level.manifest_hash) venue.overhear(state, events);
}

int Player::seat() const { return static_cast<int>(data_->seated().seat()) + 1; }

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

void Player::set_speed(int percent) {
  for (std::uint8_t slowdown = 0; slowdown <= Assists::kMostSlowdown; ++slowdown) {
    if (speed_percent(slowdown) != percent) continue;
    take_over(*data_).assists.slowdown = slowdown;
    return;
  }
  throw Failure{"the speeds are 100, 80, 67 and 50 percent"};
}

void Player::follow(std::string_view steps) {
  const std::shared_ptr<const World> world = data_->seated().world();
  const std::string role =
      data_->client.self().role == Role::Alchemist ? "alchemist: " : "striker: ";
  // A route must have a goal, though only its steps are used.
  const std::string lines = role + std::string{steps} + "\ngoal: both standing";
  Route route = test::route_of_lines(*world, lines, "the steps");
  hand_over(*data_, make_route_pilot(std::move(route), data_->seed));
}

void Player::wander() {
  hand_over(*data_, make_wanderer(scramble(data_->seed) + data_->seated().seat()));
}

bool Player::is_done() const {
  const test::Client& client = data_->present();
  return client.pilot && client.pilot->is_done();
}

void Player::say(std::string_view text) { test::or_fail(data_->present().session->say(text)); }

std::vector<Line> Player::heard() const { return data_->heard; }

std::string Player::name_of(int seat) const {
  return data_->present().session->name_of(test::seat_numbered(seat));
}

void Player::set_link(const Link& link) { set_links(link, link); }

void Player::set_links(const Link& up, const Link& down) {
  data_->set_links(profile_of(up), profile_of(down));
}

void Player::change_address() { data_->venue.change_address(data_->present()); }

void Player::freeze(bool is_frozen) { data_->present().is_frozen = is_frozen; }

void Player::leave() { data_->present().session.reset(); }

void Player::crash() {
  constexpr LinkProfile kCut{.loss_percent = 100};
  test::Client& client = data_->present();
  data_->venue.set_links(client, kCut, kCut);
  client.session.reset();
  data_->venue.set_links(client, data_->up, data_->down);
  data_->has_crashed = true;
}

Connection Player::connection() const {
  constexpr std::array kPhases{"connecting", "loading", "playing", "reconnecting", "failed"};
  const OnlineSession& session = *data_->present().session;
  const SessionStatus status = session.status();
  const LinkQuality quality = session.link_quality().value_or(LinkQuality{});
  const OnlineCounts counts = session.counts();
  return {.phase = kPhases.at(static_cast<std::size_t>(status.phase)),
          .failure = status.failure,
          .fault = name_of_fault(session.failure_kind()),
          .link = {quality.round_trip_ms, quality.jitter_ms, 100 * quality.loss},
          .margin_ticks = quality.margin_ticks,
          .snapshots = counts.snapshots,
          .desyncs = counts.desyncs,
          .reconnects = counts.reconnects,
          .malformed = counts.malformed,
          .blobs_downloaded = counts.blobs_downloaded,
          .bytes_down = counts.bytes_down,
          .bytes_up = counts.bytes_up,
          .save_trouble = session.save_trouble()};
}

State Player::confirmed() const {
  const OnlineSession& session = data_->seated();
  return test::described(session.world(), session.confirmed());
}

State Player::shown() const {
  const OnlineSession& session = data_->seated();
  return test::described(session.world(), session.current());
}

std::uint64_t Player::corrections() const {
  return data_->present().session->link_quality().value_or(LinkQuality{}).corrections;
}

}  // namespace handfast::testkit
