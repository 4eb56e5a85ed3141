#pragma once

#include <string>

namespace handfast {

// Whether the byte is not the first of its letter.
constexpr bool continues_letter(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

// Removes a whole UTF-8 sequence.
inline void drop_last_letter(std::string& text) {
  while (!text.empty() && continues_letter(text.back())) text.pop_back();
  if (!text.empty()) text.pop_back();
}

inline void drop_first_letter(std::string& text) {
  if (!text.empty()) text.erase(0, 1);
  while (!text.empty() && continues_letter(text.front())) text.erase(0, 1);
}

}  // namespace handfast
