#pragma once

#include <optional>

#include "client/bot/route.hpp"

namespace handfast {

// Carries out a route's steps that aim, send, choose a potion or trade roles.
class ToolSteps {
 public:
  // Returns whether the step, which has run for `ticks`, is over.
  bool run(const RouteStep& step, const Viewpoint& view, Ticks ticks, Intent& intent);

  // Adds the button and the aim to what the other steps have decided. Call it on every tick.
  void complete(const Viewpoint& view, Intent& intent);

 private:
  void take_aim(const RouteStep& step, const Viewpoint& view);
  bool send(const RouteStep& step, const Viewpoint& view, Ticks ticks);

  std::optional<Sight> sight_;  // from taking aim until it is sent
  bool holds_tool_ = false;
  Aim aim_;  // left as it was, for a release that reaches the server late
  Role role_before_trade_ = Role::Alchemist;
};

}  // namespace handfast
