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
#include "tests/testkit/names.hpp"
#include "tests/testkit/or_fail.hpp"
#include "tests/testkit/venue.hpp"

namespace handfast::test {
namespace {

namespace fs = std::filesystem;
using testkit::Failure;

constexpr Micros kFrame = kMicrosPerSecond / kTicksPerSecond;
// On a loaded machine the room may fall behind the clock. One that has stopped gets this much more.
constexpr Micros kGrace = 30 * kMicrosPerSecond;

std::vector<std::string> arguments_for(const testkit::Options& options, const Evidence& evidence) {
  std::vector<std::string> arguments{"--bind",         "127.0.0.1",
                                     "--record",       evidence.folder() / "rooms",
                                     "--admin-socket", evidence.folder() / "admin.sock"};
  const auto add = [&](const char* flag, std::string value) {
    arguments.insert(arguments.end(), {flag, std::move(value)});
  };
  if (options.is_saved) add("--data-dir", evidence.data_folder());
  if (!options.is_saved) arguments.emplace_back("--ephemeral");
  if (options.is_stepped) arguments.emplace_back("--stepped");
  if (options.max_rooms > 0) add("--max-rooms", std::to_string(options.max_rooms));
  if (options.max_per_address > 0) {
    add("--max-per-address", std::to_string(options.max_per_address));
  }
  return arguments;
}

class Child final : public Venue {
 public:
  Child(const testkit::Options& options, BuiltLevel first, const Evidence& evidence)
      : Venue{std::move(first)}, options_{options}, evidence_{evidence} {}

  ~Child() override {
    if (process_) end_with(SIGTERM);
    // Their names begin with the time. Any others are of rooms that closed, or that others opened.
    std::error_code ignored;
    fs::path latest_file;
    for (const auto& file : fs::directory_iterator{rooms(), ignored}) {
      if (file.path() > latest_file) latest_file = file.path();
    }
    fs::rename(latest_file, evidence_.replay(), ignored);
    fs::remove(rooms(), ignored);
  }

  [[nodiscard]] std::string address() const override { return to_string(endpoint_); }

  std::string add(Client& client) override {
    guests_.push_back(
        {&client, or_fail(LossyRelay::open(endpoint_, {}, options_.seed + guests_.size()))});
    return to_string(guests_.back().relay->endpoint());
  }

  void set_links(const Client& client, const LinkProfile& up, const LinkProfile& down) override {
    relay_of(client).pump(now());  // what has been sent takes the old link
    relay_of(client).set_profiles(up, down);
  }

  void change_address(const Client& client) override { relay_of(client).change_ports(); }

  [[nodiscard]] Micros now() const override {
    return options_.is_stepped ? steps_ * kMicrosPerSecond / kTicksPerSecond
                               : os::now() - began_at_;
  }

  [[nodiscard]] bool is_serving() const override { return process_.has_value(); }

  void start_server() override {
    std::vector<std::string> arguments = arguments_for(options_, evidence_);
    arguments.insert(arguments.end(),
                     {"--port", std::to_string(endpoint_.port), "--world", level.files});
    process_.emplace(options_.server, arguments);
    const std::string prefix = "listening on ";
    const auto line = process_->wait_for_line(prefix);
    if (!line) {
      const std::string why = options_.server.string() + " did not start" + last_words();
      kill_server();
      throw Failure{why};
    }
    endpoint_.port = or_fail(parse_host_and_port(line->substr(prefix.size()))).port;
    admin_.emplace(evidence_.folder() / "admin.sock");
    expect_new_room();
  }

  void stop_server() override {
    if (end_with(SIGTERM) != 0) throw Failure{"the server did not stop cleanly; see server.log"};
  }

  void kill_server() override { end_with(SIGKILL); }

  void reload(BuiltLevel edited) override {
    if (edited.files != level.files) {
      throw Failure{
          "a child reloads only the files that it began with, or a picture like its first"};
    }
    admin_->reload();
    for (const Micros give_up_at = os::now() + kGrace;
         admin_->report().world != hex_of(edited.manifest_hash); os::sleep_for(kFrame)) {
      if (os::now() > give_up_at) throw Failure{"the server did not reload" + last_words()};
    }
    level = std::move(edited);
    latest.reset();
    look();
  }

  testkit::ServerReport report() override { return admin_->report(); }

  void expect_new_room() override {
    latest.reset();
    heard_through_ = kNever;
  }

  bool run_until(const std::function<bool()>& condition, double seconds) override {
    if (options_.is_stepped) return step_until(condition, seconds);
    const Micros due_at = now() + static_cast<Micros>(seconds * kMicrosPerSecond);
    const double due_tick = static_cast<double>(tick()) + seconds * kTicksPerSecond;
    while (!condition()) {
      const Micros frame_at = now();
      const bool room_is_behind = is_played() && static_cast<double>(tick()) < due_tick;
      if (frame_at >= due_at + (room_is_behind ? kGrace : 0)) return false;
      run_frames(frame_at);
      os::sleep_until(began_at_ + frame_at + kFrame);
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
      if (event.tick > heard_through_) happened.push_back(described(*level.world, event));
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

  LossyRelay& relay_of(const Client& client) {
    return *std::ranges::find(guests_, &client, &Guest::client)->relay;
  }

  // Gives its exit status.
  std::optional<int> end_with(int signal) {
    process_->signal(signal);
    const auto status = process_->wait_for_exit(kGrace);
    std::ofstream{evidence_.folder() / "server.log", std::ios::app} << process_->errors();
    admin_.reset();
    process_.reset();
    return status;
  }

  void run_frames(Micros frame_at) {
    if (process_ && !process_->is_running()) throw Failure{"the server has ended" + last_words()};
    for (const auto& [client, relay] : guests_) {
      relay->pump(frame_at);
      client->run_frame(frame_at);
      relay->pump(frame_at);
    }
  }

  bool step_until(const std::function<bool()>& condition, double seconds) {
    for (auto left = std::llround(seconds * kTicksPerSecond); !condition(); --left) {
      if (left <= 0) return false;
      ++steps_;
      run_frames(now());
      if (!process_) continue;
      admin_->step();
      look();
    }
    return true;
  }

  void look() {
    if (auto state = admin_->state(*level.world)) latest = std::move(state);
  }

  [[nodiscard]] fs::path rooms() const { return evidence_.folder() / "rooms"; }
  [[nodiscard]] Tick tick() const { return latest ? latest->tick : kNever; }

  [[nodiscard]] bool is_played() const {
    return process_ && latest && std::ranges::any_of(guests_, [](const Guest& guest) {
             const Client& client = *guest.client;
             return client.session && !client.is_frozen && client.phase() == Phase::Playing &&
                    client.session->invite().value_or(Invite{}).room == kDefaultRoom;
           });
  }

  [[nodiscard]] std::string last_words() {
    const auto status = process_->wait_for_exit(0);
    return (status ? " (status " + std::to_string(*status) + ") " : " ") +
           std::string{trimmed(process_->errors())};
  }

  const testkit::Options& options_;
  const Evidence& evidence_;
  Micros began_at_ = os::now();
  std::optional<Process> process_;
  Endpoint endpoint_{kLoopback, 0};
  std::optional<AdminLine> admin_;
  std::vector<Guest> guests_;
  std::int64_t steps_ = 0;
  Tick heard_through_ = kNever;
};

}  // namespace

std::unique_ptr<Venue> open_child(const testkit::Options& options, BuiltLevel level,
                                  const Evidence& evidence) {
  return std::make_unique<Child>(options, std::move(level), evidence);
}

}  // namespace handfast::test
