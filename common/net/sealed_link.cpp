#include "common/net/sealed_link.hpp"

#include <sodium.h>

#include <algorithm>
#include <bit>
#include <limits>

namespace handfast {
namespace {

constexpr std::size_t kCounterBytes = 4;
constexpr std::size_t kOverhead = kCounterBytes + crypto_aead_chacha20poly1305_ietf_ABYTES;

using Nonce = std::array<std::uint8_t, crypto_aead_chacha20poly1305_ietf_NPUBBYTES>;

Nonce nonce_of(Channel channel, ByteView packet) {
  Nonce nonce{};
  std::ranges::copy(packet.first(kCounterBytes), nonce.begin());
  nonce[kCounterBytes] = static_cast<std::uint8_t>(channel);
  return nonce;
}

}  // namespace

bool ReplayWindow::has_seen(std::uint32_t counter) const {
  if (counter > newest_) return false;
  const std::uint32_t age = newest_ - counter;
  return age >= kSize || (seen_ >> age & 1U) != 0;
}

void ReplayWindow::mark(std::uint32_t counter) {
  if (counter > newest_) {
    seen_ = counter - newest_ < kSize ? seen_ << (counter - newest_) : 0;
    newest_ = counter;
  }
  seen_ |= std::uint64_t{1} << (newest_ - counter);
}

double ReplayWindow::loss() const {
  return static_cast<double>(std::popcount(~seen_)) / std::clamp(newest_, 1U, kSize);
}

void SealedLink::seal(Channel channel, ByteView message, Bytes& packet) {
  std::uint32_t& counter = sent_[static_cast<std::size_t>(channel)];
  packet.clear();
  if (counter == std::numeric_limits<std::uint32_t>::max()) return;
  ++counter;
  packet.resize(message.size() + kOverhead);
  for (std::size_t byte = 0; byte < kCounterBytes; ++byte) {
    packet[byte] = static_cast<std::uint8_t>(counter >> (8 * byte));
  }
  crypto_aead_chacha20poly1305_ietf_encrypt(&packet[kCounterBytes], nullptr, message.data(),
                                            message.size(), nullptr, 0, nullptr,
                                            nonce_of(channel, packet).data(), send_key_.data());
}

Opened SealedLink::open(Channel channel, ByteView packet, Bytes& message) {
  const auto index = static_cast<std::size_t>(channel);
  if (index >= kChannelCount || packet.size() <= kOverhead) return Opened::Forged;
  message.resize(packet.size() - kOverhead);
  const ByteView sealed = packet.subspan(kCounterBytes);
  if (crypto_aead_chacha20poly1305_ietf_decrypt(
          message.data(), nullptr, nullptr, sealed.data(), sealed.size(), nullptr, 0,
          nonce_of(channel, packet).data(), receive_key_.data()) != 0) {
    return Opened::Forged;
  }
  std::uint32_t counter = 0;
  for (std::size_t byte = 0; byte < kCounterBytes; ++byte) {
    counter |= std::uint32_t{packet[byte]} << (8 * byte);
  }
  if (windows_[index].has_seen(counter)) return Opened::Repeated;
  windows_[index].mark(counter);
  return Opened::Fresh;
}

double SealedLink::loss(Channel channel) const {
  return windows_[static_cast<std::size_t>(channel)].loss();
}

}  // namespace handfast
