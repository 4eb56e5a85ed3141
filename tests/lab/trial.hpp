#pragma once

#include <array>
#include <memory>

#include "client/bot/crew.hpp"
#include "server/room_options.hpp"

namespace handfast {

// Two bots in one room of a lab.
struct Trial {
  std::shared_ptr<const World> world;
  Errand errand;  // its seed is the network's too
  std::array<LinkProfile, kSeats> links;
  double seconds = 60;  // a route ends sooner when it is finished
  RoomOptions room;
  std::array<SessionObserver*, kSeats> observers{};
  bool restarts_server = false;  // from its saves, whenever the bots begin a leg
};

struct TrialResult {
  Report report;
  Result<> outcome;  // an error names the seed
};

// Seconds in which bots that are not stuck finish it.
double time_allowed(const Route& route);

[[nodiscard]] TrialResult run_trial(const Trial& trial);

}  // namespace handfast
