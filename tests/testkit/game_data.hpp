#pragma once

#include <array>
#include <deque>
#include <exception>
#include <memory>
#include <optional>
#include <span>

#include "tests/testkit/evidence.hpp"
#include "tests/testkit/testkit.hpp"
#include "tests/testkit/venue.hpp"

namespace handfast::testkit {

struct Player::Data final : SessionObserver {
  Data(test::Venue& its_venue, std::uint64_t its_seed) : venue{its_venue}, seed{its_seed} {}

  // Throws once the player has left.
  [[nodiscard]] test::Client& present();
  // What a client does before it has heard of an edit is lost.
  void bide_until(Epoch epoch);

  void on_joined(const Pack& pack, const World& world, Epoch epoch) override;
  void on_confirmed(const handfast::State& state, std::span<const TickInputs> inputs,
                    std::span<const handfast::Event> events) override;

  test::Venue& venue;
  std::uint64_t seed;
  Epoch awaited = 0;
  test::Client client;
};

struct Game::Data {
  Data(const Level& level, const Options& chosen);
  Data(const Data&) = delete;
  Data& operator=(const Data&) = delete;
  ~Data();

  [[nodiscard]] const handfast::State& room() const;
  [[nodiscard]] std::vector<Player::Data*> present_players();
  void edit(const RoomEdit& change);
  // A player who has failed ends the wait too. `what` follows "waited 10 s for".
  void wait(const std::function<bool()>& condition, Seconds timeout,
            const std::function<std::string()>& what);
  bool run(const std::function<bool()>& condition, Seconds time);

  Options options;
  int exceptions_before = std::uncaught_exceptions();
  test::Evidence evidence{options};
  std::shared_ptr<const World> world;
  std::array<std::optional<Point>, kSeats> drawn;  // where the picture has the runners
  std::deque<Player::Data> players;
  std::unique_ptr<test::Venue> venue;
};

LinkProfile profile_of(const Link& link);

}  // namespace handfast::testkit
