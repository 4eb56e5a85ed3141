#pragma once

#include <future>
#include <optional>
#include <string>

#include "client/predict/caller.hpp"
#include "client/predict/client_store.hpp"

namespace handfast {

// Refuses what is wrong with the options. Afterwards they have an invite, and normal names.
[[nodiscard]] Result<> normalise(OnlineOptions& options);

// Decides whether to trust a server, and what to tell it: who the player is, and where they want to
// be. Once they have a seat, it asks for that one.
class Introduction {
 public:
  // The store must outlive it.
  Introduction(const OnlineOptions& options, ClientStore& store);

  // Nothing if the server may be told secrets.
  [[nodiscard]] std::optional<JoinFailure> meet(const std::string& address, const Key& identity);
  // After meet(). Nothing while the password is being stretched: ask again.
  [[nodiscard]] Result<std::optional<Join>> join(const Connection& connection) const;
  void take(const Welcome& welcome);

  [[nodiscard]] Result<> choose(const RoomChoice& choice);
  // For a new private room whose name is taken. False if that is not what was refused.
  [[nodiscard]] bool try_another_name();

  [[nodiscard]] bool is_browsing() const { return join_.goal == Goal::Directory; }
  [[nodiscard]] const std::string& room() const { return join_.room; }
  [[nodiscard]] std::optional<Invite> invite() const;

 private:
  void head_for(Seek seek);

  ClientStore& store_;
  Invite given_;
  std::string password_;
  bool accepts_changed_identity_;
  Join join_;  // less what depends on the server and the connection

  std::optional<Key> identity_;
  std::shared_future<Result<Key>> stretched_;
  int names_left_ = 0;
  bool has_seat_ = false;
};

}  // namespace handfast
