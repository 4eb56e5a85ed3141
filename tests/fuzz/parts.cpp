#include "tests/fuzz/parts.hpp"

#include <cstring>

namespace handfast::fuzz {

std::vector<Bytes> parts_of(ByteView input) {
  std::vector<Bytes> parts;
  const std::uint8_t* from = input.data();
  const std::uint8_t* const end = from + input.size();
  while (from != end) {
    const auto* mark = static_cast<const std::uint8_t*>(
        ::memmem(from, static_cast<std::size_t>(end - from), kPartMark.data(), kPartMark.size()));
    if (mark == nullptr) break;
    parts.emplace_back(from, mark);
    from = mark + kPartMark.size();
  }
  parts.emplace_back(from, end);
  return parts;
}

Bytes joined(const std::vector<Bytes>& parts) {
  Bytes input;
  for (const Bytes& part : parts) {
    if (&part != &parts.front()) input.insert(input.end(), kPartMark.begin(), kPartMark.end());
    input.insert(input.end(), part.begin(), part.end());
  }
  return input;
}

Bytes operator+(Bytes front, ByteView back) {
  front.insert(front.end(), back.begin(), back.end());
  return front;
}

}  // namespace handfast::fuzz
