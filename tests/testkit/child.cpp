#include <algorithm>
#include <csignal>
#include <fstream>
#include <system_error>
#include <utility>
#include <vector>

#include "common/base/text.hpp"
#include "common/os/clock.hpp"
#include "tests/support/process.hpp"
#include "tests/testkit/or_fail.hpp"
#include "tests/testkit/venue.hpp"

namespace handfast::test {
namespace {

namespace fs = std::filesystem;
using testkit::Failure;

constexpr Micros kFrame = kMicrosPerSecond / kTicksPerSecond;
// On a loaded machine the room may fall behind the clock. One that has stopped gets this much more.
constexpr Micros kGrace = 30 * kMicrosPerSecond;

class Child final : public Venue {
 public:
  Child(const fs::path& program, const fs::path& world, fs::path replay)
      : replay_{std::move(replay)},
        process_{program,
                 {"--bind", "127.0.0.1", "--port", "0", "--ephemeral", "--world", world, "--record",
                  rooms()}} {
    const std::string prefix = "listening on ";
    const auto line = process_.wait_for_line(prefix);
    if (!line) throw Failure{program.string() + " did not start" + last_words()};
    address_ = line->substr(prefix.size());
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
    options.address = address_;
    options.added_lag = link;
    client.session = or_fail(OnlineSession::open(std::move(options)));
    clients_.push_back(&client);
  }

  void set_link(const Client& /*client*/, const LinkProfile& /*link*/) override {
    throw Failure{"a link to a child cannot change; give it to join()"};
  }

  bool run_until(const std::function<bool()>& condition, double seconds) override {
    const Micros due_at = os::now() + static_cast<Micros>(seconds * kMicrosPerSecond);
    const double due_tick = static_cast<double>(tick()) + seconds * kTicksPerSecond;
    while (!condition()) {
      const Micros now = os::now();
      const bool room_is_behind = is_played() && static_cast<double>(tick()) < due_tick;
      if (now >= due_at + (room_is_behind ? kGrace : 0)) return false;
      if (!process_.is_running()) throw Failure{"the server has ended" + last_words()};
      for (Client* client : clients_) client->run_frame(now);
      os::sleep_until(now + kFrame);
    }
    return true;
  }

  Epoch edit(const Edit& /*change*/) override {
    throw Failure{"only a server in this process can be edited; draw it in the level instead"};
  }

  void overhear(const State& state, std::span<const Event> events) override {
    if (state.tick <= tick()) return;
    for (const Event& event : events) {
      if (event.tick > tick()) happened.push_back(event);
    }
    latest = state;
  }

 private:
  [[nodiscard]] fs::path rooms() const { return replay_.parent_path() / "rooms"; }
  [[nodiscard]] Tick tick() const { return latest ? latest->tick : kNever; }

  [[nodiscard]] bool is_played() const {
    return std::ranges::any_of(clients_, [](const Client* client) {
      return client->session && client->phase() == Phase::Playing;
    });
  }

  [[nodiscard]] std::string last_words() {
    const auto status = process_.wait_for_exit(0);
    return (status ? " (status " + std::to_string(*status) + ") " : " ") +
           std::string{trimmed(process_.errors())};
  }

  fs::path replay_;
  Process process_;
  std::string address_;
  std::vector<Client*> clients_;
};

}  // namespace

std::unique_ptr<Venue> open_child(const fs::path& program, const fs::path& world,
                                  const fs::path& replay) {
  return std::make_unique<Child>(program, world, replay);
}

}  // namespace handfast::test
