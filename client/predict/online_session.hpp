#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "client/predict/copy_question.hpp"
#include "client/predict/session.hpp"
#include "client/predict/session_observer.hpp"
#include "common/base/result.hpp"
#include "common/net/directory.hpp"
#include "common/net/endpoint.hpp"
#include "common/net/invite.hpp"
#include "common/net/link_model.hpp"
#include "common/net/protocol.hpp"

namespace handfast {

class SaveStore;

// Where a join leads.
enum class Seek : std::uint8_t {
  Room,            // the one that is named
  Directory,       // nowhere until choose(), unless the server has only one room
  Partner,         // to someone who is looking for one too, or to a room to wait in
  NewPrivateRoom,  // with a fresh name and secret, which invite() gives
};

struct RoomChoice {
  Seek seek = Seek::Room;
  std::string room;   // for Seek::Room
  std::string world;  // empty for the server's first
};

struct OnlineOptions {
  std::string address;  // "HOST", "HOST:PORT" or the text of an invite
  std::string room{kDefaultRoom};
  std::optional<Seat> seat;  // otherwise the first that is free
  // These two count only in the join that creates the room.
  std::string checkpoint;  // otherwise where the save is, or the world's start
  bool unsaved = false;

  // Where pinned identities, the key behind seat tokens and downloaded worlds are kept. Without
  // it they last as long as the session.
  std::optional<std::filesystem::path> data_dir;
  bool accept_changed_identity = false;

  LinkProfile added_lag;
  // If false, it shows the last snapshot and runs no rules. For load tests.
  bool predicts = true;
  // How long it tries to get its seat back.
  Micros patience = kSeatHold;
  SessionObserver* observer = nullptr;  // must outlive the session

  std::string name;          // the player's, for their partner to see
  std::optional<Role> role;  // without `seat`: this role's seat if it is free, or else the other
  // Also plays the other seat while no friend is connected to it. Then plays() is true of both, and
  // the intent source is asked for both. That runner's presence is Away, as in a solo game.
  bool stands_in = false;
  // A restart of the server frees the seat. A bot that has gone should keep nobody out.
  bool is_fleeting = false;
  Resolver resolver = look_up;  // called on a thread of its own, which nothing waits for

  // Takes the place of `address`. A room in either takes the place of `room` and `seek`, and a
  // fingerprint that of a pinned identity.
  std::optional<Invite> invite;
  Seek seek = Seek::Room;
  std::string world;     // counts only in the join that creates the room
  std::string password;  // the server's; it is stretched on another thread
  // Keeps a copy of the room's save here, under the names of the world and the room. There is none
  // while something else plays that game, such as a server that shares the folder.
  std::shared_ptr<SaveStore> saves;
};

enum class FailureKind : std::uint8_t {
  None,
  UnknownHost,
  Unreachable,
  OtherVersion,
  ChangedIdentity,  // a new session with accept_changed_identity pins the new one
  Refused,
  Other,
  WrongServer,  // not the one that the invite is for
  NeedsPassword,
  WrongPassword,
  WrongSecret,  // or none, for a private room
  Banned,
};

struct OnlineCounts {
  std::uint64_t snapshots = 0;
  std::uint64_t desyncs = 0;
  std::uint64_t reconnects = 0;
  std::uint64_t malformed = 0;
  std::uint64_t blobs_downloaded = 0;
  std::uint64_t bytes_down = 0;  // in whole IP packets, not counting joining and downloading
  std::uint64_t bytes_up = 0;
};

// One seat in a room on a server. It reconnects by itself; while it does, status().failure says
// why. Destroying it frees the seat.
class OnlineSession : public Session {
 public:
  // Refuses only what is wrong with the options. What the network does shows in status().
  [[nodiscard]] static Result<std::unique_ptr<OnlineSession>> open(OnlineOptions options);

  [[nodiscard]] virtual FailureKind failure_kind() const = 0;
  // Known once there is a world.
  [[nodiscard]] virtual Seat seat() const = 0;
  // The server's last word. Like current(), it needs a world.
  [[nodiscard]] virtual const State& confirmed() const = 0;
  [[nodiscard]] virtual OnlineCounts counts() const = 0;

  // Not null while it waits for choose(), in Phase::Connecting. It is refreshed every few seconds,
  // and valid until the next advance().
  [[nodiscard]] virtual const Directory* directory() const = 0;
  [[nodiscard]] virtual Result<> choose(RoomChoice choice) = 0;
  // To this room, by the addresses that the session was given. Known once it has a seat.
  [[nodiscard]] virtual std::optional<Invite> invite() const = 0;

  // Not null while it waits for answer(). Play goes on from the room's save meanwhile, and the copy
  // here is left as it is.
  [[nodiscard]] virtual const CopyQuestion* copy_question() const = 0;
  [[nodiscard]] virtual Result<> answer(CopyAnswer answer) = 0;
};

}  // namespace handfast
