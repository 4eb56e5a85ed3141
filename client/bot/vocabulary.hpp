#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "common/sim/input.hpp"

// What routes call buttons and commands, for the parser and the recorder alike.

namespace handfast {

// In the order of Button.
constexpr auto kButtonWords =
    std::to_array<std::string_view>({"jump", "hand", "throw", "use", "tool"});
static_assert(kButtonWords.size() == kButtonCount);

// In the order of Command, after None. The parser tells them apart by their first words.
constexpr auto kCommandPhrases =
    std::to_array<std::string_view>({"respawn", "restart section", "return to partner",
                                     "propose trade", "cycle potion", "mark", "count down"});
static_assert(kCommandPhrases.size() == static_cast<std::size_t>(kLastCommand));

}  // namespace handfast
