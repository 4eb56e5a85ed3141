#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace handfast {

struct CopyFacts {
  std::string place;          // the street of its checkpoint
  std::int64_t saved_at = 0;  // when it was last played, in seconds since 1970; 0 if it is new
  std::size_t checkpoints = 0;
  std::size_t flags = 0;
};

// The player's copy of a save differs from the room's.
struct CopyQuestion {
  CopyFacts mine;
  CopyFacts theirs;
  std::string why_not_mine;  // empty if CopyAnswer::Mine may be given
};

enum class CopyAnswer : std::uint8_t {
  Mine,    // the room goes on from it
  Theirs,  // mine is set aside under another name, so nothing is lost
};

}  // namespace handfast
