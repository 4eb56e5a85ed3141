#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "server/room_edit.hpp"
#include "tests/testkit/client.hpp"
#include "tests/testkit/evidence.hpp"
#include "tests/testkit/testkit.hpp"

namespace handfast::test {

// A level, compiled.
struct BuiltLevel {
  std::shared_ptr<const World> world;
  std::filesystem::path files;
  BlobHash manifest_hash{};
};

// Where a game's server runs. It has written its replay by the time it is destroyed.
class Venue {
 public:
  explicit Venue(BuiltLevel first) : level{std::move(first)} {}
  virtual ~Venue() = default;

  [[nodiscard]] virtual std::string address() const = 0;
  // Runs the client's frames from now on, and gives the address that it is to dial. The client must
  // outlive the venue.
  virtual std::string add(Client& client) = 0;
  virtual void set_links(const Client& client, const LinkProfile& up, const LinkProfile& down) = 0;
  virtual void change_address(const Client& client) = 0;
  // Whether the condition came to hold within that much of the game's time.
  virtual bool run_until(const std::function<bool()>& condition, double seconds) = 0;
  [[nodiscard]] virtual Micros now() const = 0;
  // A snapshot of the default room, in the present world, has reached one of the clients.
  virtual void overhear(const State& /*state*/, std::span<const Event> /*events*/) {}
  // That room is about to open, and its ticks to begin again.
  virtual void expect_new_room() {}

  [[nodiscard]] virtual bool is_serving() const = 0;
  virtual void start_server() = 0;
  // The rest need a running server.
  virtual void stop_server() = 0;
  virtual void kill_server() = 0;
  virtual void reload(BuiltLevel edited) = 0;
  // Returns the epoch that the edit begins.
  virtual Epoch edit(const RoomEdit& change) = 0;
  virtual testkit::ServerReport report() = 0;
  // Waits for the disk, where the server can be asked to.
  virtual void flush_saves() {}

  BuiltLevel level;
  std::optional<State> latest;  // of the default room; nothing until it has opened
  std::vector<testkit::Event> happened;
};

// The options and the evidence must outlive either. Neither has started its server.
std::unique_ptr<Venue> open_in_process(const testkit::Options& options, BuiltLevel level,
                                       const Evidence& evidence);
std::unique_ptr<Venue> open_child(const testkit::Options& options, BuiltLevel level,
                                  const Evidence& evidence);

}  // namespace handfast::test
