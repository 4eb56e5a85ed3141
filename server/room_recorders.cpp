#include "server/room_recorders.hpp"

#include <spdlog/fmt/chrono.h>

#include <ctime>
#include <system_error>
#include <utility>

#include "common/net/keys.hpp"
#include "common/net/text.hpp"
#include "common/os/clock.hpp"
#include "common/os/files.hpp"
#include "common/os/futures.hpp"

namespace handfast {
namespace {

constexpr Micros kMeasuringInterval = 5 * kMicrosPerSecond;

// Such as 20310704-213000-9f3a61c2.replay. A room's name is a player's text, and what lets a friend
// in, so it goes in the log and not here.
std::string fresh_file_name() {
  const Key random = random_key();
  return fmt::format("{:%Y%m%d-%H%M%S}-{:02x}.replay", fmt::gmtime(std::time(nullptr)),
                     fmt::join(std::span{random}.first(4), ""));
}

std::uintmax_t bytes_of_replays_in(const std::filesystem::path& folder) {
  std::uintmax_t total = 0;
  std::error_code error;
  for (std::filesystem::directory_iterator entry{folder, error}, end; entry != end;
       entry.increment(error)) {
    std::error_code unreadable;
    const std::uintmax_t size = entry->file_size(unreadable);
    if (!unreadable && entry->path().extension() == ".replay") total += size;
  }
  return total;
}

}  // namespace

Result<std::unique_ptr<RoomRecorders>> RoomRecorders::create(const std::filesystem::path& folder,
                                                             const Edition& first, const Log& log,
                                                             std::uint64_t most_mib) {
  const auto trial = os::GrowingFile::create(folder / fresh_file_name());
  if (!trial) return fail(trial.error());
  trial->remove_if_empty();
  return std::make_unique<RoomRecorders>(folder, first, log, most_mib);
}

RoomRecorders::RoomRecorders(std::filesystem::path folder, const Edition& first, const Log& log,
                             std::uint64_t most_mib)
    : folder_{std::move(folder)},
      most_mib_{most_mib},
      folder_bytes_{bytes_of_replays_in(folder_)},
      measured_at_{os::now()},
      log_{log},
      scribe_{[log](const Error& error) { log.warn(printable(error.message)); }} {
  on_new_world(first);
}

void RoomRecorders::on_opened(std::string_view room, const State& state) {
  watch_folder();
  // An idle server has not been measuring, and its host may have made room since.
  if (is_full() && measuring_.valid()) folder_bytes_ = measuring_.get();
  if (is_full()) {
    log_.warn("not recording room '" + printable(room) + "': " + why_full());
    return;
  }
  const std::string name = fresh_file_name();
  log_.info("recording room '" + printable(room) + "' in " + name);
  replay::Recorder& recorder =
      rooms_.try_emplace(std::string{room}, scribe_, folder_ / name).first->second;
  recorder.set_stage(stage_);
  recorder.add(state);
}

void RoomRecorders::on_tick(std::string_view room, const TickInputs& inputs, const State& state,
                            std::span<const Event> events) {
  if (state.tick % kTicksPerSecond == 0) watch_folder();
  const auto found = rooms_.find(room);
  if (found != rooms_.end()) found->second.add(state, inputs, events);
}

void RoomRecorders::on_closed(std::string_view room) { rooms_.erase(std::string{room}); }

void RoomRecorders::on_new_world(const Edition& edition) {
  auto& [hash, stage] = stages_[edition.world->name()];
  if (!stage || hash != edition.manifest_hash) stage = replay::stage_of(edition.pack());
  hash = edition.manifest_hash;
  stage_ = stage;
}

void RoomRecorders::on_new_epoch(std::string_view room, Epoch epoch, const State& state) {
  const auto found = rooms_.find(room);
  if (found == rooms_.end()) return;
  found->second.set_stage(stage_, epoch);
  found->second.add(state);
}

void RoomRecorders::watch_folder() {
  if (has_come(measuring_)) folder_bytes_ = measuring_.get();
  if (is_full() && !rooms_.empty()) {
    log_.warn("recording stopped: " + why_full());
    rooms_.clear();
  }
  if (measuring_.valid() || os::now() - measured_at_ < kMeasuringInterval) return;
  measured_at_ = os::now();
  measuring_ = std::async(std::launch::async, bytes_of_replays_in, folder_);
}

std::string RoomRecorders::why_full() const {
  return "the replays in " + folder_.string() + " have reached their limit of " +
         std::to_string(most_mib_) + " MiB";
}

}  // namespace handfast
