#include <algorithm>
#include <cmath>
#include <csignal>
#include <fstream>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "common/base/text.hpp"
#include "common/net/lossy_relay.hpp"
#include "common/os/clock.hpp"
#include "tests/support/process.hpp"
#include "tests/testkit/admin_line.hpp"
#include "tests/testkit/or_fail.hpp"
#include "tests/testkit/venue.hpp"

namespace handfast::test {
namespace {

namespace fs = std::filesystem;
using testkit::Failure;

constexpr Micros kFrame = kMicrosPerSecond / kTicksPerSecond;
// On a loaded machine the room may fall behind the clock. One that has stopped gets this much more.
constexpr Micros kGrace = 30 * kMicrosPerSecond;

std::vector<std::string> arguments_for(const fs::path& files, const fs::path& folder,
                                       bool is_stepped) {
  std::vector<std::string> arguments{"--bind",
                                     "127.0.0.1",
                                     "--port",
                                     "0",
                                     "--ephemeral",
                                     "--world",
                                     files,
                                     "--record",
                                     folder / "rooms",
                                     "--admin-socket",
                                     folder / "admin.sock"};
  if (is_stepped) arguments.emplace_back("--stepped");
  return arguments;
}

class Child final : public Venue {
 public:
  Child(const testkit::Options& options, std::shared_ptr<const World> world, const fs::path& files,
        fs::path replay)
      : options_{options},
        world_{std::move(world)},
        replay_{std::move(replay)},
        process_{options.server, arguments_for(files, replay_.parent_path(), options.is_stepped)} {
    const std::string prefix = "listening on ";
    const auto line = process_.wait_for_line(prefix);
    if (!line) throw Failure{options.server.string() + " did not start" + last_words()};
    address_ = line->substr(prefix.size());
    admin_.emplace(replay_.parent_path() / "admin.sock");
  }

  ~Child() override {
    process_.signal(SIGTERM);
    process_.wait_for_exit(kGrace);
    std::ofstream{replay_.parent_path() / "server.log"} << process_.errors();
    // Their names begin with the time. Any others are of rooms that closed, or that others opened.
    std::error_code ignored;
    fs::path latest_file;
    for (const auto& file : fs::directory_iterator{rooms(), ignored}) {
      if (file.path() > latest_file) latest_file = file.path();
    }
    fs::rename(latest_file, replay_, ignored);
    fs::remove(rooms(), ignored);
  }

  [[nodiscard]] std::string address() const override { return address_; }

  void connect(Client& client, OnlineOptions options, const LinkProfile& link) override {
    const Endpoint server{kLoopback, or_fail(parse_host_and_port(address_)).port};
    auto relay = or_fail(LossyRelay::open(server, link, options_.seed + guests_.size()));
    options.address = to_string(relay->endpoint());
    client.session = or_fail(OnlineSession::open(std::move(options)));
    guests_.push_back({&client, std::move(relay)});
  }

  void set_link(const Client& client, const LinkProfile& link) override {
    std::ranges::find(guests_, &client, &Guest::client)->relay->set_profile(link);
  }

  bool run_until(const std::function<bool()>& condition, double seconds) override {
    if (options_.is_stepped) return step_until(condition, seconds);
    const Micros due_at = os::now() + static_cast<Micros>(seconds * kMicrosPerSecond);
    const double due_tick = static_cast<double>(tick()) + seconds * kTicksPerSecond;
    while (!condition()) {
      const Micros now = os::now();
      const bool room_is_behind = is_played() && static_cast<double>(tick()) < due_tick;
      if (now >= due_at + (room_is_behind ? kGrace : 0)) return false;
      run_frames(now);
      os::sleep_until(now + kFrame);
    }
    return true;
  }

  Epoch edit(const RoomEdit& change) override {
    const Epoch epoch = admin_->edit(change);
    look();
    return epoch;
  }

  void overhear(const State& state, std::span<const Event> events) override {
    for (const Event& event : events) {
      if (event.tick > heard_through_) happened.push_back(event);
    }
    heard_through_ = std::max(heard_through_, state.tick);
    if (state.tick > tick()) latest = state;
  }

 private:
  // Each has a link of its own, which can change.
  struct Guest {
    Client* client = nullptr;
    std::unique_ptr<LossyRelay> relay;
  };

  void run_frames(Micros now) {
    if (!process_.is_running()) throw Failure{"the server has ended" + last_words()};
    for (const auto& [client, relay] : guests_) {
      relay->pump(now);
      client->run_frame(now);
      relay->pump(now);
    }
  }

  bool step_until(const std::function<bool()>& condition, double seconds) {
    for (auto left = std::llround(seconds * kTicksPerSecond); !condition(); --left) {
      if (left <= 0) return false;
      run_frames(++steps_ * kMicrosPerSecond / kTicksPerSecond);
      admin_->step();
      look();
    }
    return true;
  }

  void look() {
    if (auto state = admin_->state(*world_)) latest = std::move(state);
  }

  [[nodiscard]] fs::path rooms() const { return replay_.parent_path() / "rooms"; }
  [[nodiscard]] Tick tick() const { return latest ? latest->tick : kNever; }

  [[nodiscard]] bool is_played() const {
    return std::ranges::any_of(guests_, [](const Guest& guest) {
      return guest.client->session && guest.client->phase() == Phase::Playing;
    });
  }

  [[nodiscard]] std::string last_words() {
    const auto status = process_.wait_for_exit(0);
    return (status ? " (status " + std::to_string(*status) + ") " : " ") +
           std::string{trimmed(process_.errors())};
  }

  testkit::Options options_;
  std::shared_ptr<const World> world_;
  fs::path replay_;
  Process process_;
  std::string address_;
  std::optional<AdminLine> admin_;
  std::vector<Guest> guests_;
  std::int64_t steps_ = 0;
  Tick heard_through_ = kNever;
};

}  // namespace

std::unique_ptr<Venue> open_child(const testkit::Options& options,
                                  std::shared_ptr<const World> world, const fs::path& files,
                                  const fs::path& replay) {
  return std::make_unique<Child>(options, std::move(world), files, replay);
}

}  // namespace handfast::test
