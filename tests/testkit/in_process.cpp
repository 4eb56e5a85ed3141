#include <iostream>
#include <string_view>
#include <utility>

#include "common/replay/recorder.hpp"
#include "tests/testkit/names.hpp"
#include "tests/testkit/or_fail.hpp"
#include "tests/testkit/venue.hpp"

namespace handfast::test {
namespace {

class InProcess final : public Venue, RoomObserver {
 public:
  InProcess(const testkit::Options& options, BuiltLevel first, const Evidence& evidence)
      : Venue{std::move(first)},
        stage_{replay::stage_of(write_pack(*level.world))},
        recorder_{scribe_, evidence.replay()},
        lab_{options.seed} {
    options_.rooms.observer = this;
    if (options.is_saved) options_.data_dir = evidence.data_folder();
    if (options.max_rooms > 0) options_.max_rooms = static_cast<std::size_t>(options.max_rooms);
    if (options.max_per_address > 0) {
      options_.max_per_address = static_cast<std::size_t>(options.max_per_address);
    }
  }

  [[nodiscard]] std::string address() const override {
    throw testkit::Failure{"a server in this process has no real address; set Options::server"};
  }

  std::string add(Client& client) override {
    client.move_into(lab_, {});
    return Lab::address();
  }

  void set_links(const Client& client, const LinkProfile& up, const LinkProfile& down) override {
    lab_.network().set_links(client.machine, up, down);
  }

  void change_address(const Client& client) override {
    lab_.network().change_address(client.machine);
  }

  bool run_until(const std::function<bool()>& condition, double seconds) override {
    return lab_.run_until(condition, seconds);
  }

  [[nodiscard]] Micros now() const override { return lab_.now(); }
  [[nodiscard]] bool is_serving() const override { return is_serving_; }

  void start_server() override {
    or_fail(lab_.start_server(level.world, options_));
    is_serving_ = true;
  }

  void stop_server() override {
    const Result<> saved = lab_.server().shut_down();
    kill_server();
    or_fail(Result<>{saved});
  }

  void kill_server() override {
    lab_.stop_server();
    is_serving_ = false;
  }

  void reload(BuiltLevel edited) override {
    level = std::move(edited);
    latest.reset();
    stage_ = replay::stage_of(write_pack(*level.world));
    lab_.server().reload(edition_of(level.world));
  }

  Epoch edit(const RoomEdit& change) override {
    return or_fail(lab_.server().edit_room(std::string{kDefaultRoom}, change));
  }

  testkit::ServerReport report() override {
    const Server& server = lab_.server();
    const ServerCounts counts = server.counts();
    return {.identity = fingerprint(server.identity()),
            .world = hex_of(server.lobby().edition(0).manifest_hash),
            .rooms = server.load().rooms,
            .playing_rooms = server.load().playing_rooms,
            .room_ticks = counts.room_ticks,
            .refusals = counts.refusals,
            .malformed = counts.malformed};
  }

  void flush_saves() override { or_fail(lab_.server().flush_saves()); }

 private:
  void on_opened(std::string_view room, const State& state) override {
    on_new_epoch(room, 0, state);
  }

  void on_new_epoch(std::string_view room, Epoch epoch, const State& state) override {
    if (room != kDefaultRoom) return;
    latest = state;
    recorder_.set_stage(stage_, epoch);
    recorder_.add(state);
  }

  void on_tick(std::string_view room, const TickInputs& inputs, const State& state,
               std::span<const Event> events) override {
    if (room != kDefaultRoom) return;
    latest = state;
    for (const Event& event : events) happened.push_back(described(*level.world, event));
    recorder_.add(state, inputs, events);
  }

  ServerOptions options_;
  bool is_serving_ = false;
  replay::Stage stage_;
  replay::Scribe scribe_{
      [](const Error& error) { std::cerr << "handfast::testkit: " << error.message << '\n'; }};
  replay::Recorder recorder_;
  Lab lab_;
};

}  // namespace

std::unique_ptr<Venue> open_in_process(const testkit::Options& options, BuiltLevel level,
                                       const Evidence& evidence) {
  return std::make_unique<InProcess>(options, std::move(level), evidence);
}

}  // namespace handfast::test
