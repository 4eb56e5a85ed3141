#pragma once

#include <cstddef>
#include <string>
#include <utility>

#include "common/net/control.hpp"
#include "common/net/invite.hpp"
#include "common/net/text.hpp"

namespace handfast {

// A player's text, for a log or a refusal. An invite pasted in the wrong box holds a secret.
inline std::string in_quotes(const std::string& text) {
  constexpr std::size_t kMaxQuotedBytes = 80;
  if (looks_like_invite(text)) return "(an invite)";
  return "'" + printable(text.substr(0, kMaxQuotedBytes)) + "'";
}

inline tl::unexpected<Refusal> refused(Reason reason, std::string text) {
  return tl::unexpected<Refusal>{Refusal{reason, std::move(text)}};
}

}  // namespace handfast
