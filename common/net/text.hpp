#pragma once

#include <string>
#include <string_view>

// Text that a person typed, or that a stranger sent.

namespace handfast {

// Stripped, and with ASCII letters in lower case.
std::string folded(std::string_view text);

// With a question mark for each byte that is not part of a printable UTF-8 character.
std::string printable(std::string_view text);

}  // namespace handfast
