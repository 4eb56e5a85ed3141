#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "common/base/time.hpp"
#include "common/level/world.hpp"
#include "common/net/chat.hpp"
#include "common/sim/events.hpp"
#include "common/sim/input.hpp"
#include "common/sim/state.hpp"

namespace handfast {

enum class Phase : std::uint8_t {
  Connecting,
  Loading,  // the world is arriving
  Playing,
  Reconnecting,  // the last picture still stands
  Failed,
};

struct SessionStatus {
  Phase phase = Phase::Connecting;
  double progress = 0;  // of loading, from 0 to 1
  std::string failure;  // one line that names the cause
};

struct LinkQuality {
  double round_trip_ms = 0;
  double jitter_ms = 0;
  double loss = 0;                // from 0 to 1
  double margin_ticks = 0;        // how early inputs reach the server
  std::uint64_t corrections = 0;  // rollbacks that moved something on screen
  double last_correction_tiles = 0;
};

// In tiles. Added to a position in the picture only, to hide a correction.
struct Smoothing {
  float x = 0;
  float y = 0;
};

// Asked once for each new tick of each seat that is played here, with the state that is shown.
using IntentSource = std::function<Intent(Seat seat, const State& shown)>;

// A game as a window or a bot sees it, whether it runs here, on a server or from a replay.
class Session {
 public:
  virtual ~Session() = default;

  // Runs the ticks that are due by `now`. It never blocks.
  virtual void advance(Micros now, const IntentSource& intents) = 0;

  [[nodiscard]] virtual SessionStatus status() const = 0;
  // Why progress is not being saved, such as "the disk is full". Empty while all is well.
  [[nodiscard]] virtual std::string save_trouble() const { return {}; }

  // Empty for a free seat, and for a player who gave none.
  [[nodiscard]] virtual std::string name_of(Seat /*seat*/) const { return {}; }
  // The line comes back in fresh_chat() once the server has it. An error is for the player to read.
  [[nodiscard]] virtual Result<> say(std::string_view /*typed*/) {
    return fail("only an online game has chat");
  }
  // What the last advance() heard.
  [[nodiscard]] virtual std::span<const ChatLine> fresh_chat() const { return {}; }

  // Null until there is something to show, and another object after a reload. The calls below need
  // a world.
  [[nodiscard]] virtual std::shared_ptr<const World> world() const = 0;
  [[nodiscard]] virtual bool plays(Seat seat) const = 0;

  // The picture lies `between()` of the way from previous() to current().
  [[nodiscard]] virtual const State& previous() const = 0;
  [[nodiscard]] virtual const State& current() const = 0;
  [[nodiscard]] virtual float between() const = 0;
  [[nodiscard]] virtual Smoothing smoothing(EntityId /*entity*/) const { return {}; }

  // Those that the last advance() saw for the first time, however often their ticks were rerun.
  [[nodiscard]] virtual std::span<const Event> fresh_events() const = 0;
  // Those of the last 120 ticks up to current(), by tick, as they are now believed to have been.
  [[nodiscard]] virtual std::span<const Event> recent_events() const { return {}; }

  [[nodiscard]] virtual std::optional<LinkQuality> link_quality() const { return std::nullopt; }
};

}  // namespace handfast
