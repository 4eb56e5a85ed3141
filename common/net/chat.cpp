#include "common/net/chat.hpp"

#include <algorithm>

#include "common/base/text.hpp"
#include "common/net/text.hpp"

namespace handfast {
namespace {

Result<std::string> plain_line(std::string_view typed, const std::string& what, std::size_t most) {
  std::string line{trimmed(typed)};
  if (line.size() > most) return fail(what + " is longer than " + std::to_string(most) + " bytes");
  std::ranges::replace_if(
      line, [](char letter) { return letter == '\t' || letter == '\r' || letter == '\n'; }, ' ');
  return printable(line);
}

}  // namespace

Result<std::string> normal_player_name(std::string_view typed) {
  return plain_line(typed, "the player's name", kMaxPlayerNameBytes);
}

Result<std::string> normal_chat(std::string_view typed) {
  if (trimmed(typed).empty()) return fail("the message is empty");
  return plain_line(typed, "the message", kMaxChatBytes);
}

Result<> ChatAllowance::spend(Micros now) {
  const Micros refilled_at = std::max(refilled_at_.value_or(now), now) + kInterval;
  if (refilled_at - now > kBurst * kInterval) return fail("too many messages: wait a second");
  refilled_at_ = refilled_at;
  return {};
}

}  // namespace handfast
