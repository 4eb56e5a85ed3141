#pragma once

#include <array>
#include <deque>
#include <exception>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tests/testkit/evidence.hpp"
#include "tests/testkit/testkit.hpp"
#include "tests/testkit/venue.hpp"

namespace handfast::testkit {

struct Player::Data final : SessionObserver {
  Data(test::Venue& its_venue, std::uint64_t its_seed);

  // Starts their game, without waiting.
  void open(const Visit& visit);
  // Throws once the player has left.
  [[nodiscard]] test::Client& present();
  // Throws until they have a world, too.
  [[nodiscard]] const OnlineSession& seated();
  void set_links(const LinkProfile& new_up, const LinkProfile& new_down);
  // What a client does before it has heard of an edit is lost.
  void bide_until(Epoch epoch);

  void on_joined(const Pack& pack, const World& world, Epoch epoch) override;
  void on_confirmed(const handfast::State& state, std::span<const TickInputs> inputs,
                    std::span<const handfast::Event> events) override;

  test::Venue& venue;
  std::uint64_t seed;
  Epoch awaited = 0;
  test::Client client;
  std::string address;  // the server's, as they dial it
  LinkProfile up;
  LinkProfile down;
  bool is_in_main_room = false;
  BlobHash manifest_hash{};  // of their world
  bool has_crashed = false;
  bool may_fail = false;  // without ending a wait
  std::vector<Line> heard;
};

struct Game::Data {
  Data(const Level& level, const Options& chosen);
  Data(const Data&) = delete;
  Data& operator=(const Data&) = delete;
  ~Data();

  [[nodiscard]] const handfast::State& room() const;
  [[nodiscard]] const World& world() const { return *venue->level.world; }
  // Throws while the server is stopped.
  [[nodiscard]] test::Venue& serving() const;
  [[nodiscard]] test::BuiltLevel build(const Level& level) const;
  Player::Data& add_player(const Link& link);
  // Those in the default room who have neither left nor failed.
  [[nodiscard]] std::vector<Player::Data*> present_players();
  void edit(const RoomEdit& change);
  // A player who has failed ends the wait too. `what` follows "waited 10 s for".
  void wait(const std::function<bool()>& condition, Seconds timeout,
            const std::function<std::string()>& what);
  bool run(const std::function<bool()>& condition, Seconds time);

  Options options;
  int exceptions_before = std::uncaught_exceptions();
  test::Evidence evidence{options};
  std::array<std::optional<Point>, kSeats> drawn;  // where the picture has the runners
  int seam = 0;
  std::deque<Player::Data> players;
  std::unique_ptr<test::Venue> venue;
};

LinkProfile profile_of(const Link& link);

}  // namespace handfast::testkit
