#include "client/bot/report.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "common/sim/role_name.hpp"

namespace handfast {
namespace {

using Json = nlohmann::ordered_json;

Json to_object(const Report& report) {
  const auto per_second = [&](std::uint64_t bytes) {
    if (report.player_seconds <= 0) return 0LL;
    return std::llround(static_cast<double>(bytes) / report.player_seconds);
  };
  Json globals = Json::array();
  for (const Report::Global& global : report.globals) {
    globals.push_back(
        {{"name", global.name}, {"street", global.street}, {"x", global.x}, {"y", global.y}});
  }
  Json object{{"finished", report.finished},
              {"ticks", report.ticks},
              {"snapshots", report.counts.snapshots},
              {"desyncs", report.counts.desyncs},
              {"reconnects", report.counts.reconnects},
              {"throws", report.throws},
              {"catch_attempts", report.catch_attempts},
              {"catches", report.catches},
              {"streets", report.streets},
              {"globals", globals},
              {"corrections", report.corrections},
              {"restarts", report.restarts},
              {"malformed", report.counts.malformed},
              {"bytes_down_per_second", per_second(report.counts.bytes_down)},
              {"bytes_up_per_second", per_second(report.counts.bytes_up)}};
  for (const auto& [key, value] : report.extra_counts) object[key] = value;
  for (const auto& [key, value] : report.extra_figures) object[key] = value;
  return object;
}

// Names come from a server's pack, and need not be UTF-8.
std::string dump(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

void Report::add(const OnlineCounts& more) {
  counts.snapshots += more.snapshots;
  counts.desyncs += more.desyncs;
  counts.reconnects += more.reconnects;
  counts.malformed += more.malformed;
  counts.blobs_downloaded += more.blobs_downloaded;
  counts.bytes_down += more.bytes_down;
  counts.bytes_up += more.bytes_up;
}

void Report::add(const Report& other) {
  finished = finished && other.finished;
  ticks += other.ticks;
  throws += other.throws;
  catch_attempts += other.catch_attempts;
  catches += other.catches;
  restarts += other.restarts;
  for (const std::string& street : other.streets) visit(street);
  add(other.counts);
  corrections += other.corrections;
  player_seconds += other.player_seconds;
}

void Report::visit(const std::string& street) {
  if (std::ranges::find(streets, street) == streets.end()) streets.push_back(street);
}

std::string whereabouts(const World& world, const Runner& runner) {
  const auto tenths = [](Fixed tiles) { return dump(std::round(tiles.to_double() * 10) / 10); };
  return std::string{"the "} + role_name(runner.role) + " on " +
         world.street(runner.body.street).name + " at " + tenths(runner.body.position.x) + ", " +
         tenths(runner.body.position.y);
}

std::string to_json(const Report& report) { return dump(to_object(report)) + "\n"; }

std::string to_text(const Report& report) {
  const Json object = to_object(report);
  std::string text;
  for (const auto& item : object.items()) text += item.key() + ": " + dump(item.value()) + "\n";
  return text;
}

}  // namespace handfast
