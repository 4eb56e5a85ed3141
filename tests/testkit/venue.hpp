#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "server/room_edit.hpp"
#include "tests/testkit/client.hpp"
#include "tests/testkit/testkit.hpp"

namespace handfast::test {

// Where a game's server runs. It has written its replay by the time it is destroyed.
class Venue {
 public:
  virtual ~Venue() = default;

  [[nodiscard]] virtual std::string address() const = 0;
  // Opens the client's session, and runs its frames from now on. It must outlive the venue.
  virtual void connect(Client& client, OnlineOptions options, const LinkProfile& link) = 0;
  virtual void set_link(const Client& client, const LinkProfile& link) = 0;
  // Whether the condition came to hold within that much of the game's time.
  virtual bool run_until(const std::function<bool()>& condition, double seconds) = 0;
  // Returns the epoch that the edit begins.
  virtual Epoch edit(const RoomEdit& change) = 0;
  // A snapshot has reached one of the clients.
  virtual void overhear(const State& /*state*/, std::span<const Event> /*events*/) {}

  std::optional<State> latest;  // nothing until the room has opened
  Events happened;
};

std::unique_ptr<Venue> open_in_process(std::shared_ptr<const World> world, std::uint64_t seed,
                                       const std::filesystem::path& replay);
// Its log is left beside the replay.
std::unique_ptr<Venue> open_child(const testkit::Options& options,
                                  std::shared_ptr<const World> world,
                                  const std::filesystem::path& files,
                                  const std::filesystem::path& replay);

}  // namespace handfast::test
