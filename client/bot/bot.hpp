#pragma once

#include <memory>
#include <utility>

#include "client/bot/pilot.hpp"
#include "client/predict/online_session.hpp"

namespace handfast {

// A pilot at the controls of an online session.
class Bot {
 public:
  enum class Start : std::uint8_t { AtOnce, WithPartner };

  // Without a pilot it stands still.
  Bot(std::unique_ptr<OnlineSession> session, std::unique_ptr<Pilot> pilot, Start start)
      : session_{std::move(session)},
        pilot_{std::move(pilot)},
        has_started_{start == Start::AtOnce} {}

  void advance(Micros now);

  [[nodiscard]] const OnlineSession& session() const { return *session_; }
  [[nodiscard]] bool is_done() const { return has_started_ && pilot_ && pilot_->is_done(); }
  [[nodiscard]] std::size_t leg() const { return pilot_ ? pilot_->leg() : 0; }
  [[nodiscard]] std::string activity() const;

 private:
  std::unique_ptr<OnlineSession> session_;
  std::unique_ptr<Pilot> pilot_;
  bool has_started_;
};

}  // namespace handfast
