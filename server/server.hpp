#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/net/handshake.hpp"
#include "common/net/host.hpp"
#include "common/os/folder_locks.hpp"
#include "server/admin.hpp"
#include "server/doorkeeper.hpp"
#include "server/edition.hpp"
#include "server/lobby.hpp"
#include "server/peer_table.hpp"
#include "server/room_edit.hpp"
#include "server/server_options.hpp"
#include "server/stored_seats.hpp"
#include "server/upload.hpp"
#include "server/world_watcher.hpp"

namespace handfast {

// Connects clients to rooms, and runs the rooms. It reads no clock: see serve().
class Server {
 public:
  static constexpr Micros kSilenceLimit = 10 * kMicrosPerSecond;
  static constexpr const char* kIdentityFile = "server-identity";

  [[nodiscard]] static Result<std::unique_ptr<Server>> open(std::shared_ptr<const World> world,
                                                            ServerOptions options, Micros now);
  // For one who has the packs already: the first world's, and then one for each of `more_worlds`,
  // of which only the paths count.
  [[nodiscard]] static Result<std::unique_ptr<Server>> open(std::vector<Edition> editions,
                                                            ServerOptions options, Micros now);

  // Takes what has arrived, runs the ticks that are due, and sends. It never blocks.
  void advance(Micros now);
  // Carries its rooms over into another version of a world: 0 is the first, and then come
  // `more_worlds`. An edit to its files does this.
  void reload(Edition edition, WorldIndex world = 0);
  // Tells the players, whose seats stay held for when it is back, and saves every room. An error
  // says that some progress is not saved.
  Result<> shut_down();

  // While a join waits for its room's save, or for the password to be stretched, advance() should
  // be called often.
  [[nodiscard]] bool is_reading_saves() const { return !waiting_.empty(); }
  // Waits until the disk, and what else a join may wait for, has done all that it was asked to.
  Result<> flush_saves();

  // Nothing while nobody is playing.
  [[nodiscard]] std::optional<Micros> next_tick_at() const;
  // The first tick that will send anything, unless a datagram comes. Those before it can wait.
  [[nodiscard]] std::optional<Micros> next_duty_at() const { return next_duty_at_; }
  [[nodiscard]] const Host& host() const { return host_; }
  [[nodiscard]] const Lobby& lobby() const { return lobby_; }
  [[nodiscard]] const Key& identity() const { return identity_.public_key(); }
  [[nodiscard]] ServerCounts counts() const;
  [[nodiscard]] ServerLoad load() const;

  // For whoever runs it. Like the rest, these belong to the thread that calls advance().
  [[nodiscard]] std::vector<RoomListing> list() const { return lobby_.list(); }
  // Both leave the addresses to the caller. Without a room, it leads to the directory. A private
  // room is refused, since only a hash of its secret is known.
  [[nodiscard]] Result<Invite> invite(const std::string& room = {}) const;
  [[nodiscard]] Result<Invite> invite_to_new_private_room(const std::string& world = {});
  // `player` is a name that only one has, or 6 or more digits from the start of a key. Kicking
  // frees their seats, and they may come back.
  [[nodiscard]] Result<PlayerListing> kick(const std::string& player, const std::string& reason);
  // Also kicks. One who is not here is banned by all 20 digits of their key.
  [[nodiscard]] Result<Ban> ban(const std::string& player, const std::string& reason,
                                bool with_address = false);
  [[nodiscard]] Result<Ban> unban(const std::string& player);
  [[nodiscard]] const std::vector<Ban>& bans() const { return door_.bans().all(); }
  // To one room, or to all. It says how many players heard.
  [[nodiscard]] Result<std::size_t> say(const std::string& text, const std::string& room = {});
  // Compiles every world that came from files again, on a thread. The log has the outcome.
  [[nodiscard]] Result<> reload_from_files();
  // Takes the name, message, password, `limits` and rules for saves from a changed configuration.
  // Those who are seated stay. The rest needs a restart.
  [[nodiscard]] Result<> reconfigure(const ServerOptions& options);
  // While it drains, no room opens. Those that are running go on, and can be joined.
  void drain(bool is_draining = true);
  [[nodiscard]] bool is_draining() const { return lobby_.is_draining(); }

  // These three work on another thread. The futures wait when they are destroyed.
  // Into a new or empty folder, which can then be a server's data folder.
  [[nodiscard]] std::future<Result<>> back_up(const std::filesystem::path& folder);
  // As schemas/save.fbs. A running room gives its present progress.
  [[nodiscard]] std::future<Result<Bytes>> export_save(const std::string& room);
  // A running room goes on from it at once. `world` counts only for a room that has none yet.
  [[nodiscard]] std::future<Result<>> import_save(const std::string& room, ByteView save,
                                                  const std::string& world = {});

  // For tests. The room begins a new epoch from the edited state, as after a reload.
  [[nodiscard]] Result<Epoch> edit_room(const std::string& room, const RoomEdit& edit);

 private:
  struct Guest {
    Micros heard_at = 0;
    unsigned packets_this_second = 0;
    std::optional<Refusal> unwelcome;  // to be told once it has shaken hands
    std::optional<SealedLink> link;
    Bytes handshake;  // what it signs to prove its key
    std::optional<Join> unanswered;
    std::string key;  // its fingerprint, once it has passed the door
    std::optional<Seating> seating;
    Upload upload;
    Bytes offer;  // as much as has come
    ChatAllowance allowance;
  };

  struct Watch {
    WorldIndex world = 0;
    std::unique_ptr<WorldWatcher> watcher;
    bool is_broken = false;
    bool was_asked = false;  // so the log says something even if nothing has changed
  };

  Server(std::vector<Edition> editions, ServerOptions options, Host host, const Key& seed,
         Micros now);
  [[nodiscard]] Result<> read_data_folder();
  void limit_host();

  // Each of these says whether the packet was well formed.
  bool receive(const HostEvent& event, Guest& guest);
  bool shake_hands(PeerId peer, Guest& guest, ByteView hello);
  bool obey(PeerId peer, Guest& guest, const Control& control);
  bool take_offer(PeerId peer, Guest& guest, const Offer& offer);

  void handle(const HostEvent& event);
  void note_oversize(PeerId peer, const Guest& guest, std::size_t bytes);
  void note_excess(PeerId peer, const Guest& guest);
  void greet(PeerId peer);
  void admit(PeerId peer, Guest& guest);
  void admit_those_waiting();
  void welcome(PeerId peer, Guest& guest);
  void welcome_again(const Room& room, const std::string& notice);
  void pass_on(PeerId peer, Guest& guest, const std::string& text);
  void tell(PeerId peer, const std::string& notice);
  void tell_those_at_this_machine(const std::string& notice);
  void warn_of_crowded_room();
  void take_edits(Watch& watch);
  void expel(const std::function<bool(const PlayerListing&)>& is_meant, const Refusal& refusal);
  void refuse(PeerId peer, const Refusal& refusal);
  void dismiss(PeerId peer, const Refusal& refusal);
  void forget(PeerId peer);
  void send(PeerId peer, Channel channel, ByteView message);
  // Enters them in the counts, and gives how many each room is now to run.
  [[nodiscard]] std::int64_t count_due_ticks();
  void run_rooms();
  void plan_next_duty();
  void send_uploads();
  void keep_house();
  void report_troubles();
  void store_seats();

  std::unique_ptr<os::FolderLocks> data_lock_;  // first, so that it is let go last
  ServerOptions options_;
  Host host_;
  ServerIdentity identity_;
  Doorkeeper door_;
  std::vector<Watch> watches_;
  Lobby lobby_;
  std::optional<SeatFile> seat_file_;
  PeerTable<Guest> guests_;
  std::vector<PeerId> waiting_;  // for a save or the password, in the order in which they asked
  PeerId next_to_upload_ = 0;
  bool may_be_uploading_ = false;

  Micros now_;
  Micros ticks_began_at_;
  std::int64_t ticks_run_ = 0;
  std::optional<Micros> next_duty_at_;
  Micros next_housekeeping_at_;
  Micros next_note_at_;
  Micros next_store_at_;
  Micros next_report_at_;
  ServerCounts counts_;
  ServerCounts reported_;
  std::uint64_t half_open_reported_ = 0;
  Bytes message_;
  Bytes packet_;
};

}  // namespace handfast
