#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.hpp"
#include "common/net/keys.hpp"
#include "common/net/protocol.hpp"

namespace handfast {

// Which of a channel's recent counters have arrived. Older ones count as seen.
class ReplayWindow {
 public:
  static constexpr std::uint32_t kSize = 64;

  [[nodiscard]] bool has_seen(std::uint32_t counter) const;
  void mark(std::uint32_t counter);
  // The share of the window that is missing.
  [[nodiscard]] double loss() const;

 private:
  std::uint32_t newest_ = 0;
  std::uint64_t seen_ = ~std::uint64_t{0};  // bit n stands for newest_ - n
};

enum class Opened : std::uint8_t { Fresh, Repeated, Forged };

// One end of a connection after its handshake: encrypts, authenticates and refuses replays.
class SealedLink {
 public:
  SealedLink(const Key& receive_key, const Key& send_key)
      : receive_key_{receive_key}, send_key_{send_key} {}

  // Both replace the contents of their last argument. When a channel's counter is spent, after
  // years, `packet` is left empty: the silence that follows brings a new connection.
  void seal(Channel channel, ByteView message, Bytes& packet);
  [[nodiscard]] Opened open(Channel channel, ByteView packet, Bytes& message);

  [[nodiscard]] double loss(Channel channel) const;

 private:
  Key receive_key_;
  Key send_key_;
  // One of each a channel, since a reliable packet may arrive long after newer unreliable ones.
  std::array<std::uint32_t, kChannelCount> sent_{};
  std::array<ReplayWindow, kChannelCount> windows_;
};

}  // namespace handfast
