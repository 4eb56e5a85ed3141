#include "server/room_recorders.hpp"

#include <spdlog/fmt/chrono.h>

#include <ctime>
#include <utility>

#include "common/level/tunes.hpp"
#include "common/net/keys.hpp"
#include "common/net/text.hpp"
#include "common/os/files.hpp"

namespace handfast {
namespace {

// Such as 20310704-213000-9f3a61c2.replay. A room's name is a player's text, and what lets a friend
// in, so it goes in the log and not here.
std::string fresh_file_name() {
  const Key random = random_key();
  return fmt::format("{:%Y%m%d-%H%M%S}-{:02x}.replay", fmt::gmtime(std::time(nullptr)),
                     fmt::join(std::span{random}.first(4), ""));
}

}  // namespace

Result<std::unique_ptr<RoomRecorders>> RoomRecorders::create(const std::filesystem::path& folder,
                                                             const World& world, const Log& log) {
  const auto trial = os::GrowingFile::create(folder / fresh_file_name());
  if (!trial) return fail(trial.error());
  trial->remove_if_empty();
  return std::make_unique<RoomRecorders>(folder, world, log);
}

RoomRecorders::RoomRecorders(std::filesystem::path folder, const World& world, const Log& log)
    : folder_{std::move(folder)},
      stage_{replay::stage_of(write_pack(world, os::read_file))},
      log_{log},
      scribe_{[log](const Error& error) { log.warn(printable(error.message)); }} {}

void RoomRecorders::on_opened(std::string_view room, const State& state) {
  const std::string name = fresh_file_name();
  log_.info("recording room '" + printable(room) + "' in " + name);
  replay::Recorder& recorder =
      rooms_.try_emplace(std::string{room}, scribe_, folder_ / name).first->second;
  recorder.set_stage(stage_);
  recorder.add(state);
}

void RoomRecorders::on_tick(std::string_view room, const TickInputs& inputs, const State& state,
                            std::span<const Event> events) {
  rooms_.find(room)->second.add(state, inputs, events);
}

void RoomRecorders::on_closed(std::string_view room) { rooms_.erase(rooms_.find(room)); }

void RoomRecorders::on_new_world(const Edition& edition) {
  stage_ = replay::stage_of(edition.pack());
}

void RoomRecorders::on_new_epoch(std::string_view room, Epoch epoch, const State& state) {
  replay::Recorder& recorder = rooms_.find(room)->second;
  recorder.set_stage(stage_, epoch);
  recorder.add(state);
}

}  // namespace handfast
