#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>

#include "common/base/bytes.hpp"
#include "common/base/random.hpp"
#include "common/base/time.hpp"
#include "common/net/endpoint.hpp"

namespace handfast {

// How bad the way between one client and its server is. All but the round trip apply to each
// direction by itself.
struct LinkProfile {
  double round_trip_ms = 0;
  double jitter_ms = 0;  // either way, evenly spread
  double loss_percent = 0;
  double burst_ms = 0;  // the loss comes in spells of this mean length; 0 makes it independent
  double duplicate_percent = 0;
  double reorder_percent = 0;  // held back until later datagrams have passed
  double outage_every_s = 0;   // nothing passes during the last `outage_s` of each such period
  double outage_s = 0;

  bool operator==(const LinkProfile&) const = default;
};

struct Datagram {
  Endpoint from;
  Endpoint to;
  Bytes bytes;
};

// One direction of a bad link. The same seed and traffic always meet the same fate.
class LinkModel {
 public:
  // Like a router's, the queue drops what does not fit.
  static constexpr std::size_t kMaxInFlight = 4096;

  LinkModel(const LinkProfile& profile, std::uint64_t seed) : profile_{profile}, random_{seed} {}

  void set_profile(const LinkProfile& profile) { profile_ = profile; }

  void send(Micros now, Datagram datagram);
  // The next datagram that has arrived by `now`.
  std::optional<Datagram> receive(Micros now);

 private:
  bool chance(double percent) { return random_.unit() * 100 < percent; }
  bool is_out(Micros age) const;
  bool loses(Micros age);
  Micros delay();

  LinkProfile profile_;
  Random random_;
  std::optional<Micros> first_used_at_;
  bool in_burst_ = true;
  Micros spell_ends_at_ = 0;
  std::multimap<Micros, Datagram> in_flight_;
};

}  // namespace handfast
