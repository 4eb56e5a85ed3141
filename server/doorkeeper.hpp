#pragma once

#include <cstddef>
#include <future>
#include <map>
#include <optional>
#include <string>

#include "common/net/control.hpp"
#include "server/ban_list.hpp"
#include "server/server_options.hpp"

namespace handfast {

// Who may come in at all, whatever the room: limits for each address, keys, bans and the password.
class Doorkeeper {
 public:
  struct Greeting {
    bool is_ignored = false;  // so far over a limit that it is not worth a handshake
    std::optional<Refusal> refusal;
  };

  // The options must outlive it.
  Doorkeeper(const ServerOptions& options, const Key& identity);

  // Call it when the password has changed. Nothing that a client sends leads here.
  void stretch_the_password();
  [[nodiscard]] bool is_ready() const;
  void wait() const;

  // `connections` are those that the address has already.
  [[nodiscard]] Greeting greet(IpAddress from, std::size_t connections, Micros now);
  // For anything else that costs as much as a connection.
  [[nodiscard]] std::optional<Refusal> spend_attempt(IpAddress from, Micros now);
  // The fingerprint of the player's key. It needs is_ready().
  [[nodiscard]] tl::expected<std::string, Refusal> check(const Join& join, ByteView reply,
                                                         IpAddress from, Micros now);
  void note_wrong_guess(IpAddress from, Micros now) { ++tally_of(from, now).guesses; }
  void forget_old_tallies(Micros now);

  [[nodiscard]] BanList& bans() { return bans_; }
  [[nodiscard]] const BanList& bans() const { return bans_; }

 private:
  // Of one address, in the minute from its first attempt.
  struct Tally {
    Micros ends_at = 0;
    std::size_t attempts = 0;
    std::size_t guesses = 0;
  };

  Tally& tally_of(IpAddress address, Micros now);
  [[nodiscard]] std::size_t most_attempts() const;
  [[nodiscard]] std::optional<Refusal> check_password(const Join& join) const;

  const ServerOptions& options_;
  Key identity_;
  std::shared_future<Result<Key>> password_;  // not valid without one
  std::map<IpAddress, Tally> tallies_;
  BanList bans_;
};

// What a banned player is told.
[[nodiscard]] Refusal refusal_for(const Ban& ban);

}  // namespace handfast
