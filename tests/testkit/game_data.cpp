#include "tests/testkit/game_data.hpp"

#include <cmath>
#include <sstream>
#include <string>
#include <vector>

#include "common/authoring/load_world.hpp"
#include "tests/testkit/level_map.hpp"
#include "tests/testkit/names.hpp"
#include "tests/testkit/or_fail.hpp"

namespace handfast::testkit {
namespace {

using test::or_fail;

constexpr const char* kNoRoom = "there is no room until a player has joined";
constexpr Seconds kLongestRun{24 * 60 * 60};

// The fake network takes the place of every socket in the program.
int games_running = 0;

void check_company(bool is_in_process) {
  if (FakeNetwork::exists() || (is_in_process && games_running > 0)) {
    throw Failure{"a game with its server in this process must be the only one at the time"};
  }
}

}  // namespace

Game::Data::Data(const Level& level, const Options& chosen) : options{chosen}, seam{level.seam} {
  const bool is_in_process = options.server.empty();
  check_company(is_in_process);
  if (options.max_rooms < 0 || options.max_rooms > static_cast<int>(kMostRooms) ||
      options.max_per_address < 0) {
    throw Failure{"a limit is never negative, and max_rooms is at most " +
                  std::to_string(kMostRooms)};
  }
  venue =
      (is_in_process ? test::open_in_process : test::open_child)(options, build(level), evidence);
  venue->start_server();
  if (options.checkpoint.empty())
    drawn = {test::find_foot(level, '1'), test::find_foot(level, '2')};
  ++games_running;
}

test::BuiltLevel Game::Data::build(const Level& level) const {
  const bool is_drawn = level.files.empty();
  if (!is_drawn && (!level.picture.empty() || !level.props.empty() || level.seam != 0)) {
    throw Failure{"a level has either files, or a picture and props"};
  }
  test::BuiltLevel built{.files =
                             is_drawn ? test::write_level(level, evidence.folder()) : level.files};
  std::vector<std::string> warnings;
  built.world = std::make_shared<const World>(or_fail(load_world(built.files, &warnings)));
  // A test whose misspelt prop was left out would test something else.
  if (is_drawn && !warnings.empty()) throw Failure{warnings.front()};
  built.manifest_hash = hash_blob(write_pack(*built.world).manifest);
  return built;
}

Game::Data::~Data() {
  if (std::uncaught_exceptions() > exceptions_before) evidence.keep();
  // Their sockets may be the venue's.
  for (Player::Data& player : players) player.client.session.reset();
  --games_running;
}

const handfast::State& Game::Data::room() const {
  if (!venue->latest) throw Failure{kNoRoom};
  return *venue->latest;
}

test::Venue& Game::Data::serving() const {
  if (!venue->is_serving()) throw Failure{"the server is stopped"};
  return *venue;
}

Player::Data& Game::Data::add_player(const Link& link) {
  const LinkProfile profile = profile_of(link);
  Player::Data& player = players.emplace_back(*venue, options.seed);
  player.set_links(profile, profile);
  return player;
}

std::vector<Player::Data*> Game::Data::present_players() {
  std::vector<Player::Data*> present;
  for (Player::Data& player : players) {
    const test::Client& client = player.client;
    if (client.session && client.phase() != Phase::Failed && player.is_in_main_room) {
      present.push_back(&player);
    }
  }
  return present;
}

void Game::Data::edit(const RoomEdit& change) {
  if (!venue->latest) throw Failure{kNoRoom};
  const Epoch epoch = serving().edit(change);
  for (Player::Data* player : present_players()) player->bide_until(epoch);
}

bool Game::Data::run(const std::function<bool()>& condition, Seconds time) {
  if (std::isnan(time.count()) || time < Seconds{} || time > kLongestRun) {
    throw Failure{"a time is from 0 to 24 hours"};
  }
  const auto has_ended = [&] {
    for (const Player::Data& player : players) {
      if (player.may_fail || !player.client.session || player.client.phase() != Phase::Failed)
        continue;
      throw Failure{"a player has failed: " + player.client.failure()};
    }
    return condition();
  };
  return venue->run_until(has_ended, time.count());
}

void Game::Data::wait(const std::function<bool()>& condition, Seconds timeout,
                      const std::function<std::string()>& what) {
  if (run(condition, timeout)) return;
  std::ostringstream text;
  text << "waited " << timeout.count() << " s for " << what() << " (seed " << options.seed << ")";
  for (Seat seat = 0; venue->latest && seat < kSeats; ++seat) {
    const Body& body = room().runners[seat].body;
    text << "; runner " << seat + 1 << " is at " << body.position.x.to_double() << ", "
         << body.position.y.to_double() << " on '" << world().street(body.street).name << "'";
  }
  for (const Player::Data* player : present_players()) {
    const auto& pilot = player->client.pilot;
    if (!pilot || pilot->is_done() || pilot->activity().empty()) continue;
    text << "; bot " << player->client.session->seat() + 1 << " is at " << pilot->activity();
  }
  throw Failure{text.str()};
}

}  // namespace handfast::testkit
