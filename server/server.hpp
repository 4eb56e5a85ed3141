#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/net/handshake.hpp"
#include "common/net/host.hpp"
#include "common/os/folder_locks.hpp"
#include "server/edition.hpp"
#include "server/lobby.hpp"
#include "server/server_options.hpp"
#include "server/stored_seats.hpp"
#include "server/upload.hpp"
#include "server/world_watcher.hpp"

namespace handfast {

struct ServerCounts {
  std::uint64_t malformed = 0;  // packets
  std::uint64_t over_rate = 0;  // packets
  std::uint64_t refusals = 0;
  std::uint64_t room_ticks = 0;
  std::uint64_t skipped_ticks = 0;  // given up after a stall
  std::uint64_t reloads = 0;

  bool operator==(const ServerCounts&) const = default;
};

// Connects clients to rooms, and runs the rooms. It reads no clock: see serve().
class Server {
 public:
  static constexpr Micros kSilenceLimit = 10 * kMicrosPerSecond;
  static constexpr unsigned kMaxPacketsPerSecond = 300;

  [[nodiscard]] static Result<std::unique_ptr<Server>> open(std::shared_ptr<const World> world,
                                                            ServerOptions options, Micros now);

  // Takes what has arrived, runs the ticks that are due, and sends. It never blocks.
  void advance(Micros now);
  // Carries every room over into another version of the world. An edit to `world_path` does this.
  void reload(Edition edition);
  // Tells the players, whose seats stay held for when it is back, and saves every room. An error
  // says that some progress is not saved.
  Result<> shut_down();

  // While a join waits for its room's save, advance() should be called often.
  [[nodiscard]] bool is_reading_saves() const { return !waiting_.empty(); }
  // Waits until the disk has done all that it has been asked to.
  Result<> flush_saves();

  // Nothing while nobody is playing.
  [[nodiscard]] std::optional<Micros> next_tick_at() const;
  [[nodiscard]] const Host& host() const { return host_; }
  [[nodiscard]] const Lobby& lobby() const { return lobby_; }
  [[nodiscard]] const Key& identity() const { return identity_.public_key(); }
  [[nodiscard]] ServerCounts counts() const;

 private:
  struct Guest {
    Micros heard_at = 0;
    unsigned packets_this_second = 0;
    std::optional<SealedLink> link;
    std::optional<Join> unanswered;
    std::optional<Seating> seating;
    Upload upload;
    ChatAllowance allowance;
  };

  Server(std::shared_ptr<const World> world, ServerOptions options, Host host, const Key& seed,
         Micros now);

  // Each of these says whether the packet was well formed.
  bool receive(const HostEvent& event, Guest& guest);
  bool shake_hands(PeerId peer, Guest& guest, ByteView hello);
  bool obey(PeerId peer, Guest& guest, const Control& control);

  void handle(const HostEvent& event);
  void admit(PeerId peer, Guest& guest);
  void admit_those_waiting();
  void welcome(PeerId peer, Seating seating);
  void pass_on(PeerId peer, Guest& guest, const std::string& text);
  void tell(PeerId peer, const std::string& notice);
  void tell_those_at_this_machine(const std::string& notice);
  void take_edits();
  void dismiss(PeerId peer, const Refusal& refusal);
  void forget(PeerId peer);
  void send(PeerId peer, Channel channel, ByteView message);
  void run_ticks();
  void send_uploads();
  void keep_house();
  void store_seats();

  std::unique_ptr<os::FolderLocks> data_lock_;  // first, so that it is let go last
  ServerOptions options_;
  Host host_;
  ServerIdentity identity_;
  Edition edition_;
  std::optional<WorldWatcher> watcher_;
  bool is_edit_broken_ = false;
  Lobby lobby_;
  std::optional<SeatFile> seat_file_;
  std::map<PeerId, Guest> guests_;
  std::vector<PeerId> waiting_;  // for a save, in the order in which they asked

  Micros now_;
  Micros ticks_began_at_;
  std::int64_t ticks_run_ = 0;
  Micros next_housekeeping_at_;
  Micros next_note_at_;
  Micros next_store_at_;
  Micros next_report_at_;
  ServerCounts counts_;
  ServerCounts reported_;
  Bytes message_;
  Bytes packet_;
};

}  // namespace handfast
