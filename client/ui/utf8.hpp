#pragma once

#include <string>

namespace handfast::ui {

// Removes a whole UTF-8 sequence.
inline void drop_last_letter(std::string& text) {
  const auto continues = [](unsigned char byte) { return (byte & 0xC0U) == 0x80U; };
  while (!text.empty() && continues(text.back())) text.pop_back();
  if (!text.empty()) text.pop_back();
}

}  // namespace handfast::ui
