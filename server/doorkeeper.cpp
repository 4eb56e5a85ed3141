#include "server/doorkeeper.hpp"

#include <utility>

#include "common/os/futures.hpp"
#include "server/quoting.hpp"

namespace handfast {
namespace {

constexpr Micros kMinute = 60 * kMicrosPerSecond;

// Comparing these takes a time that says nothing about the passwords.
Key digest_of(const Key& stretched) { return derive_key(stretched, "handfast password"); }

}  // namespace

Doorkeeper::Doorkeeper(const ServerOptions& options, const Key& identity)
    : options_{options}, identity_{identity} {
  stretch_the_password();
}

void Doorkeeper::stretch_the_password() {
  password_ = {};
  if (!options_.password.empty()) password_ = stretch_password(options_.password, identity_);
}

bool Doorkeeper::is_ready() const { return !password_.valid() || has_come(password_); }

void Doorkeeper::wait() const {
  if (password_.valid()) password_.wait();
}

Doorkeeper::Greeting Doorkeeper::greet(IpAddress from, std::size_t connections, Micros now) {
  if (auto refusal = spend_attempt(from, now)) {
    return {tally_of(from, now).attempts > 2 * most_attempts(), std::move(refusal)};
  }
  const std::size_t most = options_.max_per_address + options_.limits.spare_connections;
  if (connections < most) return {};
  return {false, Refusal{Reason::TooManyConnections,
                         "too many connections are open from your address (the limit is " +
                             std::to_string(most) + ")"}};
}

std::optional<Refusal> Doorkeeper::spend_attempt(IpAddress from, Micros now) {
  if (++tally_of(from, now).attempts <= most_attempts()) return std::nullopt;
  return Refusal{Reason::TooManyAttempts, "too many attempts from your address (the limit is " +
                                              std::to_string(most_attempts()) +
                                              " a minute): try again in a minute"};
}

tl::expected<std::string, Refusal> Doorkeeper::check(const Join& join, ByteView reply,
                                                     IpAddress from, Micros now) {
  if (join.proof && !is_sound(*join.proof, reply)) {
    return refused(Reason::BadRequest, "the proof of your key is wrong");
  }
  // A client that has no key is known by its token, which is as hard to borrow.
  std::string key =
      fingerprint(join.proof ? join.proof->key : derive_key(join.token, "handfast player"));
  if (const Ban* ban = bans_.find(key, from)) return tl::unexpected{refusal_for(*ban)};

  const std::size_t most_guesses = options_.limits.guesses_per_minute;
  if ((join.password || join.secret) && tally_of(from, now).guesses >= most_guesses) {
    return refused(Reason::TooManyAttempts,
                   "too many wrong passwords or secrets from your address (the limit is " +
                       std::to_string(most_guesses) + " a minute): try again in a minute");
  }
  if (const auto refusal = check_password(join)) {
    if (refusal->reason == Reason::WrongPassword) note_wrong_guess(from, now);
    return tl::unexpected{*refusal};
  }
  return key;
}

void Doorkeeper::forget_old_tallies(Micros now) {
  std::erase_if(tallies_, [&](const auto& row) { return row.second.ends_at <= now; });
}

Doorkeeper::Tally& Doorkeeper::tally_of(IpAddress address, Micros now) {
  return tallies_.try_emplace(address, Tally{now + kMinute}).first->second;
}

std::size_t Doorkeeper::most_attempts() const {
  return options_.max_per_address + options_.limits.attempts_per_minute;
}

std::optional<Refusal> Doorkeeper::check_password(const Join& join) const {
  if (!password_.valid()) return std::nullopt;
  const Result<Key>& right = password_.get();
  if (!right) return Refusal{Reason::ServerFull, "on the server, " + right.error().message};
  if (!join.password) return Refusal{Reason::NeedsPassword, "the server needs a password"};
  if (digest_of(*join.password) == digest_of(*right)) return std::nullopt;
  return Refusal{Reason::WrongPassword, "the password is wrong"};
}

Refusal refusal_for(const Ban& ban) {
  return {Reason::Banned,
          "you are banned from this server" + (ban.reason.empty() ? "" : ": " + ban.reason)};
}

}  // namespace handfast
