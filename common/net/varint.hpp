#pragma once

#include <cstdint>
#include <limits>

#include "common/base/bytes.hpp"

namespace handfast {

// Seven bits a byte, lowest first. The top bit says that more follow.
inline void put_varint(Bytes& out, std::uint64_t value) {
  for (; value >= 0x80U; value >>= 7U) out.push_back(static_cast<std::uint8_t>(value | 0x80U));
  out.push_back(static_cast<std::uint8_t>(value));
}

// Makes small numbers of either sign short: 0, -1, 1, -2 become 0, 1, 2, 3.
constexpr std::uint32_t zigzag(std::uint32_t bits) { return bits << 1U ^ (0U - (bits >> 31U)); }
constexpr std::uint32_t unzigzag(std::uint32_t code) { return code >> 1U ^ (0U - (code & 1U)); }

// After a fault every read gives 0, so a parser may read on and ask ok() once.
class VarintReader {
 public:
  explicit VarintReader(ByteView bytes) : rest_{bytes} {}

  // A number above `most` is a fault.
  template <typename T = std::uint32_t>
  T take(std::uint64_t most = std::numeric_limits<T>::max()) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; ok_ && !rest_.empty() && shift < kMaxBits; shift += 7) {
      const std::uint8_t byte = rest_.front();
      rest_ = rest_.subspan(1);
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if (value > most) break;
      if (byte < 0x80U) return static_cast<T>(value);
    }
    ok_ = false;
    return 0;
  }

  [[nodiscard]] bool ok() const { return ok_; }
  [[nodiscard]] bool has_more() const { return ok_ && !rest_.empty(); }

 private:
  static constexpr unsigned kMaxBits = 63;

  ByteView rest_;
  bool ok_ = true;
};

}  // namespace handfast
