#include <algorithm>
#include <optional>
#include <string>
#include <vector>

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

}  // namespace

Game::Game(const Level& level, const Options& options)
    : data_{std::make_unique<Data>(level, options)} {}

Game::~Game() = default;

Player Game::join(const Link& link) {
  const LinkProfile profile = profile_of(link);
  const bool opens_room = data_->present_players().empty();
  Player::Data& player = data_->players.emplace_back(*data_->venue, data_->options.seed);
  OnlineOptions options;
  options.checkpoint = data_->options.checkpoint;
  options.unsaved = true;
  options.observer = &player;
  try {
    data_->venue->connect(player.client, options, profile);
    wait_until_playing(*data_, player.client);
  } catch (const Failure&) {
    player.client.session.reset();
    throw;
  }
  if (opens_room) {
    for (int seat = 1; seat <= 2; ++seat) {
      if (const auto feet = data_->drawn[test::seat_numbered(seat)]) place_runner(seat, *feet);
    }
    wait_until_playing(*data_, player.client);
  }
  return Player{player};
}

void Game::play_route(const std::filesystem::path& file, Seconds timeout) {
  const Route route = test::or_fail(load_route(file));
  test::or_fail(check_route(route, *data_->world));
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
           reached_goal(route, *data_->world, data_->room());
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
  const EventKind wanted = test::event_named(kind);
  const Events& happened = data_->venue->happened;
  std::size_t next = happened.size();
  const auto has_come = [&] {
    while (next < happened.size() && happened[next].kind != wanted) ++next;
    return next < happened.size();
  };
  data_->wait(has_come, timeout, [&] { return "the event '" + std::string{kind} + "'"; });
  return test::described(*data_->world, happened[next]);
}

void Game::wait_until(std::string_view conditions, Seconds timeout) {
  const std::string text{conditions};
  const Route route = test::route_of_lines(*data_->world, "goal: " + text, "the conditions");
  data_->wait([&] { return reached_goal(route, *data_->world, data_->room()); }, timeout,
              [&] { return "'" + text + "'"; });
}

void Game::wait_until(const std::function<bool()>& condition, Seconds timeout) {
  data_->wait(condition, timeout, [] { return "a condition"; });
}

State Game::state() const { return test::described(data_->world, data_->room()); }

std::vector<Event> Game::events(std::string_view kind) const {
  const auto wanted = kind.empty() ? std::nullopt : std::optional{test::event_named(kind)};
  std::vector<Event> found;
  for (const auto& event : data_->venue->happened) {
    if (!wanted || event.kind == *wanted) found.push_back(test::described(*data_->world, event));
  }
  return found;
}

std::string Game::address() const { return data_->venue->address(); }

std::filesystem::path Game::keep_replay() {
  data_->evidence.keep();
  return data_->evidence.replay();
}

}  // namespace handfast::testkit
