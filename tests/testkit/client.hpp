#pragma once

#include <functional>
#include <memory>
#include <string>

#include "client/bot/pilot.hpp"
#include "client/predict/online_session.hpp"
#include "tests/lab/lab.hpp"

namespace handfast::test {

// Someone at a machine, holding down whatever `intent` says unless a pilot plays for them.
struct Client {
  MachineId machine = 0;
  std::unique_ptr<OnlineSession> session;
  Intent intent;
  std::unique_ptr<Pilot> pilot;
  bool is_frozen = false;
  bool is_biding = false;  // taps, commands and the pilot wait
  std::function<void()> after_frame;

  // Gives them a machine there, which runs their frames. They must not move afterwards.
  void move_into(Lab& lab, const LinkProfile& link);
  void run_frame(Micros now);

  [[nodiscard]] Phase phase() const { return session->status().phase; }
  [[nodiscard]] bool is_settled() const {
    return phase() == Phase::Playing || phase() == Phase::Failed;
  }
  [[nodiscard]] std::string failure() const { return session->status().failure; }
  [[nodiscard]] const Runner& self() const { return session->confirmed().runners[session->seat()]; }
  [[nodiscard]] const Runner& partner() const {
    return session->confirmed().runners[other(session->seat())];
  }
};

}  // namespace handfast::test
