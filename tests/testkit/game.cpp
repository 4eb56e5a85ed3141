#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include "common/saves/save_file.hpp"
#include "common/sim/save/codec.hpp"
#include "tests/testkit/game_data.hpp"
#include "tests/testkit/names.hpp"
#include "tests/testkit/or_fail.hpp"

namespace handfast::testkit {
namespace {

constexpr Seconds kJoinTimeout{60};

void wait_until_playing(Game::Data& game, const test::Client& client) {
  const auto plays = [&] {
    return client.phase() == Phase::Playing && !client.is_biding &&
           client.self().presence == Presence::Here;
  };
  game.wait(plays, kJoinTimeout, [] { return "a player to join"; });
}

bool is_any_seat_held(const Game::Data& game) {
  if (!game.venue->latest || game.serving().report().rooms == 0) return false;
  return std::ranges::any_of(game.players, &Player::Data::has_crashed);
}

}  // namespace

Game::Game(const Level& level, const Options& options)
    : data_{std::make_unique<Data>(level, options)} {}

Game::~Game() = default;

Player Game::join(const Link& link) {
  // One who has only just left may not have been heard by the server yet.
  const bool opens_room = data_->present_players().empty() && !is_any_seat_held(*data_);
  if (opens_room) data_->venue->expect_new_room();
  Player::Data& player = data_->add_player(link);
  try {
    player.open({.checkpoint = data_->options.checkpoint, .is_unsaved = !data_->options.is_saved});
    wait_until_playing(*data_, player.client);
  } catch (const Failure&) {
    player.client.session.reset();
    throw;
  }
  if (opens_room) {
    for (int seat = 1; seat <= 2; ++seat) {
      const auto feet = data_->drawn[test::seat_numbered(seat)];
      if (!feet) continue;
      const int shift = feet->x > data_->seam ? data_->seam : 0;
      place_runner(seat, {feet->x - shift, feet->y}, shift > 0 ? "level_2" : "level");
    }
    // From now on the save says where they are.
    if (data_->options.is_saved) data_->drawn = {};
    wait_until_playing(*data_, player.client);
  }
  return Player{player};
}

Player Game::arrive(const Visit& visit, const Link& link) {
  const Player player{data_->add_player(link)};
  come_back(player, visit);
  return player;
}

void Game::come_back(Player player, const Visit& visit) {
  Player::Data& visitor = *player.data_;
  visitor.client.session.reset();
  if (data_->venue->is_serving() && server().rooms == 0) data_->venue->expect_new_room();
  if (data_->options.is_saved) data_->drawn = {};
  visitor.may_fail = true;
  visitor.open(visit);
  data_->wait([&] { return visitor.client.is_settled(); }, kJoinTimeout,
              [] { return "a player to join or fail"; });
}

void Game::play_route(const std::filesystem::path& file, Seconds timeout) {
  const Route route = test::or_fail(load_route(file));
  test::or_fail(check_route(route, data_->world()));
  if (route.is_drill()) throw Failure{file.string() + " is a drill, which has no end"};
  if (data_->present_players().empty()) {
    data_->options.checkpoint = route.start;
    data_->drawn = {};
  }
  while (data_->present_players().size() < kSeats) join();

  const std::vector<Player::Data*> players = data_->present_players();
  for (Player::Data* player : players) {
    player->client.intent = {};
    player->client.pilot = make_route_pilot(route, data_->options.seed);
  }
  const auto is_finished = [&] {
    const auto is_done = [](Player::Data* player) { return Player{*player}.is_done(); };
    return std::ranges::all_of(players, is_done) &&
           reached_goal(route, data_->world(), data_->room());
  };
  data_->wait(is_finished, timeout, [&] { return "the end of " + file.string(); });
}

void Game::place_runner(int seat, Point feet, std::string_view street) {
  data_->edit({RoomEdit::Kind::PlaceRunner,
               test::seat_numbered(seat),
               {},
               feet.x,
               feet.y,
               std::string{street}});
}

void Game::place_object(std::string_view name, Point foot, std::string_view street) {
  data_->edit(
      {RoomEdit::Kind::PlaceObject, 0, std::string{name}, foot.x, foot.y, std::string{street}});
}

void Game::set_flag(std::string_view name, bool is_on) {
  data_->edit({.kind = RoomEdit::Kind::SetSwitch, .object = std::string{name}, .is_on = is_on});
}

void Game::join_hands(Seconds timeout) {
  const std::vector<Player::Data*> players = data_->present_players();
  if (players.size() < kSeats) throw Failure{"it takes two players to join hands"};
  for (Player::Data* player : players) Player{*player}.hold(kHand);
  wait_until("hands joined", timeout);
}

void Game::step(int ticks) { run_for(Seconds{static_cast<double>(ticks) / kTicksPerSecond}); }

void Game::run_for(Seconds time) {
  data_->run([] { return false; }, time);
}

Event Game::wait_for(std::string_view kind, Seconds timeout) {
  const std::string_view wanted = test::event_name(test::event_named(kind));
  const std::vector<Event>& happened = data_->venue->happened;
  std::size_t next = happened.size();
  const auto has_come = [&] {
    while (next < happened.size() && happened[next].kind != wanted) ++next;
    return next < happened.size();
  };
  data_->wait(has_come, timeout, [&] { return "the event '" + std::string{kind} + "'"; });
  return happened[next];
}

void Game::wait_until(std::string_view conditions, Seconds timeout) {
  const std::string text{conditions};
  const Route route = test::route_of_lines(data_->world(), "goal: " + text, "the conditions");
  data_->wait([&] { return reached_goal(route, data_->world(), data_->room()); }, timeout,
              [&] { return "'" + text + "'"; });
}

void Game::wait_until(const std::function<bool()>& condition, Seconds timeout) {
  data_->wait(condition, timeout, [] { return "a condition"; });
}

State Game::state() const { return test::described(data_->venue->level.world, data_->room()); }

std::vector<Event> Game::events(std::string_view kind) const {
  const std::string_view wanted = kind.empty() ? kind : test::event_name(test::event_named(kind));
  std::vector<Event> found;
  for (const auto& event : data_->venue->happened) {
    if (wanted.empty() || event.kind == wanted) found.push_back(event);
  }
  return found;
}

void Game::reload(const Level& level) {
  test::Venue& venue = data_->serving();
  venue.reload(data_->build(level));
}

void Game::stop_server() { data_->serving().stop_server(); }

void Game::kill_server() { data_->serving().kill_server(); }

void Game::start_server() {
  if (data_->venue->is_serving()) throw Failure{"the server is running already"};
  data_->venue->start_server();
  for (Player::Data& player : data_->players) player.client.is_biding = false;
}

ServerReport Game::server() const { return data_->serving().report(); }

std::filesystem::path Game::data_folder() const {
  if (!data_->options.is_saved) throw Failure{"the server stores nothing; set Options::is_saved"};
  return data_->evidence.data_folder();
}

State Game::saved() const {
  const std::filesystem::path folder = data_folder();
  if (data_->venue->is_serving()) data_->venue->flush_saves();
  const World& world = data_->world();
  const auto bytes =
      test::or_fail(SaveFile{folder}.read({world.name(), std::string{kDefaultRoom}}));
  if (!bytes) throw Failure{"the room has no save"};
  const Save save = test::or_fail(decode_save(*bytes));
  return test::described(data_->venue->level.world, restore(world, save).state);
}

Seconds Game::time() const { return std::chrono::microseconds{data_->venue->now()}; }

std::string Game::address() const { return data_->venue->address(); }

std::filesystem::path Game::keep_replay() {
  data_->evidence.keep();
  return data_->evidence.replay();
}

}  // namespace handfast::testkit
