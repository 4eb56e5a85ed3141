#include <iostream>
#include <string_view>
#include <utility>

#include "common/replay/recorder.hpp"
#include "tests/testkit/or_fail.hpp"
#include "tests/testkit/venue.hpp"

namespace handfast::test {
namespace {

class InProcess final : public Venue, RoomObserver {
 public:
  InProcess(std::shared_ptr<const World> world, std::uint64_t seed,
            const std::filesystem::path& file)
      : stage_{replay::stage_of(write_pack(*world))}, recorder_{scribe_, file}, lab_{seed} {
    ServerOptions options;
    options.rooms.observer = this;
    or_fail(lab_.start_server(std::move(world), std::move(options)));
  }

  [[nodiscard]] std::string address() const override {
    throw testkit::Failure{"a server in this process has no real address; set Options::server"};
  }

  void connect(Client& client, OnlineOptions options, const LinkProfile& link) override {
    options.address = Lab::address();
    client.move_into(lab_, link);
    client.session = or_fail(OnlineSession::open(std::move(options)));
  }

  void set_link(const Client& client, const LinkProfile& link) override {
    lab_.network().set_links(client.machine, link, link);
  }

  bool run_until(const std::function<bool()>& condition, double seconds) override {
    return lab_.run_until(condition, seconds);
  }

  Epoch edit(const RoomEdit& change) override {
    return or_fail(lab_.server().edit_room(std::string{kDefaultRoom}, change));
  }

 private:
  void on_opened(std::string_view room, const State& state) override {
    on_new_epoch(room, 0, state);
  }

  void on_new_epoch(std::string_view /*room*/, Epoch epoch, const State& state) override {
    latest = state;
    recorder_.set_stage(stage_, epoch);
    recorder_.add(state);
  }

  void on_tick(std::string_view /*room*/, const TickInputs& inputs, const State& state,
               std::span<const Event> events) override {
    latest = state;
    happened.insert(happened.end(), events.begin(), events.end());
    recorder_.add(state, inputs, events);
  }

  replay::Stage stage_;
  replay::Scribe scribe_{
      [](const Error& error) { std::cerr << "handfast::testkit: " << error.message << '\n'; }};
  replay::Recorder recorder_;
  Lab lab_;
};

}  // namespace

std::unique_ptr<Venue> open_in_process(std::shared_ptr<const World> world, std::uint64_t seed,
                                       const std::filesystem::path& replay) {
  return std::make_unique<InProcess>(std::move(world), seed, replay);
}

}  // namespace handfast::test
