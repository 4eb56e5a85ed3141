#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/predict/connection.hpp"
#include "client/predict/dialler.hpp"
#include "client/predict/online_session.hpp"

namespace handfast {

struct JoinFailure {
  FailureKind kind = FailureKind::Other;
  std::string why;
};

// Dials all of a server's addresses together, and keeps the first at which the right server shakes
// hands. It sends nothing but hellos.
class Caller {
 public:
  static constexpr Micros kLongestSilence = 5 * kMicrosPerSecond / 2;
  static constexpr Micros kPauseBetweenDials = kMicrosPerSecond / 4;

  struct Answer {
    Connection connection;
    std::string address;
    std::vector<Connection::News> news;  // from Sealed on
  };

  // The options must have an invite.
  explicit Caller(const OnlineOptions& options);

  // Each address is dialled `tries` times, or else until one answers.
  void call(Micros at, std::optional<int> tries);
  // Nothing while any address may yet answer. After an answer, it waits for the next call().
  [[nodiscard]] tl::expected<std::optional<Answer>, JoinFailure> poll(Micros now);
  // Moves the datagrams that the added lag holds back. Call it before receiving and after sending.
  void pump(Micros now);

  // All of the addresses, for a message.
  [[nodiscard]] std::string names() const;

 private:
  struct Line {
    std::string address;
    Dialler dialler;
    std::optional<Connection> connection;
    Micros due_at = 0;  // to dial, or to stop waiting
    std::optional<int> tries_left;
    std::optional<JoinFailure> failure;  // it is dialled no more
  };

  void dial(Line& line, Micros now) const;
  [[nodiscard]] std::optional<Answer> listen(Line& line, Micros now) const;
  void hang_up(Line& line, const std::string& why, Micros now) const;
  [[nodiscard]] JoinFailure most_telling_failure() const;

  std::string fingerprint_;
  std::vector<Line> lines_;
};

}  // namespace handfast
