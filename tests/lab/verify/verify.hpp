#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/bot/route.hpp"
#include "common/net/link_model.hpp"

namespace handfast {

struct Verification {
  std::shared_ptr<const World> world;
  std::vector<Route> routes;
  std::string only;  // one section, or the legs from one checkpoint
  LinkProfile link{.round_trip_ms = 150, .jitter_ms = 20, .loss_percent = 5};
  std::uint64_t seed = 1;
  // With 0, each of these leaves its check out.
  int link_seeds = 1;
  int mischief_seeds = 2;
  std::uint64_t search_seconds = 1800;        // of play, for each role in each section
  std::optional<std::filesystem::path> keep;  // a folder for the ways that a search finds
};

struct Verdict {
  std::string subject;  // such as "section leg_up"
  bool passed = false;
  std::string detail;
};

// Tells of each check as it ends. docs/verify.md says what they are.
void verify(const Verification& verification, const std::function<void(const Verdict&)>& tell);

}  // namespace handfast
