#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "client/predict/online_session.hpp"

namespace handfast {

// What the bot and the lab print, counted from the server's snapshots.
struct Report {
  struct Global {
    std::string name;
    std::string street;
    double x = 0;
    double y = 0;
  };

  bool finished = false;
  std::uint64_t ticks = 0;
  std::uint64_t throws = 0;
  std::uint64_t catch_attempts = 0;
  std::uint64_t catches = 0;
  std::uint64_t restarts = 0;
  std::vector<std::string> streets;  // in the order of their first visits
  std::vector<Global> globals;

  OnlineCounts counts;  // of every connection together
  std::uint64_t corrections = 0;
  double player_seconds = 0;

  // Printed after the rest.
  std::vector<std::pair<std::string, std::uint64_t>> extra_counts;
  std::vector<std::pair<std::string, double>> extra_figures;

  void add(const OnlineCounts& more);
  // Sums the counts. It is finished if both are, and keeps its own globals.
  void add(const Report& other);
  void visit(const std::string& street);
};

// Such as "the striker on quay at 12.5, 20".
std::string whereabouts(const World& world, const Runner& runner);

// One object on one line, or a line for each value.
std::string to_json(const Report& report);
std::string to_text(const Report& report);

}  // namespace handfast
