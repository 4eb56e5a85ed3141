#pragma once

#include <string_view>
#include <vector>

#include "common/base/bytes.hpp"

// One input often stands for several files, packets or lines. A mark lies between them rather than
// a length before each, so that one part can grow and leave the others whole.
namespace handfast::fuzz {

constexpr std::string_view kPartMark = "\n-8<-\n";

// At least one. Each is a copy, so that it is aligned and a read past its end shows.
std::vector<Bytes> parts_of(ByteView input);
Bytes joined(const std::vector<Bytes>& parts);

inline std::string_view text_of(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Bytes bytes_of(std::string_view text) { return {text.begin(), text.end()}; }

Bytes operator+(Bytes front, ByteView back);

}  // namespace handfast::fuzz
