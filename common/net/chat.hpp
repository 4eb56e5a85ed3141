#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "common/base/result.hpp"
#include "common/base/time.hpp"
#include "common/sim/input.hpp"

// What players call themselves and say. Both ends apply the same rules.

namespace handfast {

constexpr std::size_t kMaxPlayerNameBytes = 48;
constexpr std::size_t kMaxChatBytes = 300;

// Always one line of printable UTF-8.
struct ChatLine {
  std::optional<Seat> seat;  // nothing for a notice from the game itself
  std::string text;

  bool operator==(const ChatLine&) const = default;
};

// Both drop blanks at the ends, make tabs and line breaks spaces, and put a question mark for each
// byte that cannot be shown. They refuse what is too long. Only a name may be empty.
[[nodiscard]] Result<std::string> normal_player_name(std::string_view typed);
[[nodiscard]] Result<std::string> normal_chat(std::string_view typed);

// How often one player may speak: a few lines at once, and then one a second.
class ChatAllowance {
 public:
  static constexpr int kBurst = 5;
  static constexpr Micros kInterval = kMicrosPerSecond;

  [[nodiscard]] Result<> spend(Micros now);

 private:
  std::optional<Micros> refilled_at_;
};

}  // namespace handfast
