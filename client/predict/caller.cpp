#include "client/predict/caller.hpp"

#include <algorithm>
#include <utility>
#include <variant>

namespace handfast {

Caller::Caller(const OnlineOptions& options) : fingerprint_{options.invite->fingerprint} {
  for (const HostAndPort& address : options.invite->addresses) {
    lines_.push_back({to_string(address), Dialler{address, options.resolver, options.added_lag}});
  }
}

void Caller::call(Micros at, std::optional<int> tries) {
  for (Line& line : lines_) {
    line.connection.reset();
    line.due_at = at;
    line.tries_left = tries;
    line.failure.reset();
  }
}

tl::expected<std::optional<Caller::Answer>, JoinFailure> Caller::poll(Micros now) {
  for (Line& line : lines_) {
    if (!line.failure && !line.connection && now >= line.due_at) dial(line, now);
    auto answer = line.connection ? listen(line, now) : std::nullopt;
    if (!answer) continue;
    for (Line& loser : lines_) loser.connection.reset();
    return answer;
  }
  if (std::ranges::any_of(lines_, [](const Line& line) { return !line.failure; })) {
    return std::nullopt;
  }
  return tl::unexpected{most_telling_failure()};
}

void Caller::pump(Micros now) {
  for (Line& line : lines_) line.dialler.pump(now);
}

std::string Caller::names() const {
  std::string text;
  for (const Line& line : lines_) text += (text.empty() ? "" : " or ") + line.address;
  return text;
}

void Caller::dial(Line& line, Micros now) const {
  const auto address = line.dialler.find_address(now);
  if (!address && line.tries_left) {
    line.failure = JoinFailure{FailureKind::UnknownHost, address.error().message};
    return;
  }
  if (!address) return hang_up(line, address.error().message, now);
  if (!*address) return;
  auto host = line.dialler.dial(**address);
  if (!host) return hang_up(line, host.error().message, now);
  line.connection.emplace(std::move(*host));
  line.due_at = now + kLongestSilence;
}

std::optional<Caller::Answer> Caller::listen(Line& line, Micros now) const {
  std::vector<Connection::News> news = line.connection->receive(now);
  line.connection->flush();
  std::erase_if(
      news, [](const auto& item) { return std::holds_alternative<Connection::Malformed>(item); });
  if (news.empty()) {
    if (now > line.due_at) hang_up(line, "no answer", now);
    return std::nullopt;
  }

  if (const auto* other = std::get_if<Connection::OtherVersion>(&news.front())) {
    line.failure =
        JoinFailure{FailureKind::OtherVersion,
                    line.address + " speaks protocol version " + std::to_string(other->version) +
                        ", but this game speaks version " + std::to_string(kProtocolVersion)};
  } else if (const auto* sealed = std::get_if<Connection::Sealed>(&news.front())) {
    const std::string found = fingerprint(sealed->identity);
    if (fingerprint_.empty() || found == fingerprint_) {
      return Answer{std::move(*line.connection), line.address, std::move(news)};
    }
    line.connection->leave();
    line.failure =
        JoinFailure{FailureKind::WrongServer,
                    line.address + " is not the server that the invite is for: its identity is " +
                        found + ", not " + fingerprint_};
  } else {
    hang_up(line, "the server closed the connection", now);
  }
  line.connection.reset();
  return std::nullopt;
}

void Caller::hang_up(Line& line, const std::string& why, Micros now) const {
  line.connection.reset();
  line.due_at = now + kPauseBetweenDials;
  if (!line.tries_left || --*line.tries_left > 0) return;
  line.failure = JoinFailure{FailureKind::Unreachable, "cannot reach " + names() + ": " + why};
}

// Any answer says more than silence, and silence more than one name that was not found.
JoinFailure Caller::most_telling_failure() const {
  for (const FailureKind kind :
       {FailureKind::OtherVersion, FailureKind::WrongServer, FailureKind::Unreachable}) {
    for (const Line& line : lines_) {
      if (line.failure->kind == kind) return *line.failure;
    }
  }
  return *lines_.front().failure;
}

}  // namespace handfast
