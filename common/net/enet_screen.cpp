#include "common/net/enet_screen.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>

#include "common/base/bytes.hpp"

namespace handfast {
namespace {

// What a whole fragment holds at ENet's least MTU, rounded down.
constexpr std::size_t kLeastFragmentBytes = 512;

// Null if ENet will read no payload from the datagram. Otherwise `commands` is what follows its
// header.
const ENetPeer* sender_of(const ENetHost& host, ByteView& commands) {
  constexpr std::size_t kIdBytes = sizeof(ENetProtocolHeader::peerID);
  if (commands.size() < sizeof(ENetProtocolHeader)) return nullptr;
  const unsigned word = commands[0] * 256U + commands[1];
  const std::size_t id = word & ENET_PROTOCOL_MAXIMUM_PEER_ID;
  if (id >= host.peerCount || host.peers[id].state == ENET_PEER_STATE_DISCONNECTED) return nullptr;
  const bool has_time = (word & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
  commands = commands.subspan(has_time ? sizeof(ENetProtocolHeader) : kIdBytes);
  return &host.peers[id];
}

// Such a packet would wait in a list. An honest sender will send it again.
bool is_far_ahead(const ENetPeer& peer, const ENetProtocol& command) {
  const unsigned kind = command.header.command & ENET_PROTOCOL_COMMAND_MASK;
  const bool is_fragment = kind == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT;
  if (!is_fragment && kind != ENET_PROTOCOL_COMMAND_SEND_RELIABLE) return false;
  const std::uint8_t channel = command.header.channelID;
  if (channel >= peer.channelCount) return false;
  const std::uint16_t sequence =
      ENET_NET_TO_HOST_16(is_fragment ? command.sendFragment.startSequenceNumber
                                      : command.header.reliableSequenceNumber);
  const auto lead =
      static_cast<std::int16_t>(sequence - peer.channels[channel].incomingReliableSequenceNumber);
  return lead > static_cast<std::ptrdiff_t>(peer.host->maximumWaitingData / kLeastFragmentBytes);
}

// The length of what follows the command. Nothing if it is not to be read.
std::optional<std::size_t> payload_of(const ENetProtocol& command) {
  switch (command.header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
      return ENET_NET_TO_HOST_16(command.sendUnsequenced.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
      return ENET_NET_TO_HOST_16(command.sendReliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT: {
      const ENetProtocolSendFragment& fragment = command.sendFragment;
      const std::size_t most = ENET_NET_TO_HOST_32(fragment.totalLength) / kLeastFragmentBytes + 1;
      if (ENET_NET_TO_HOST_32(fragment.fragmentCount) > most) return std::nullopt;
      return ENET_NET_TO_HOST_16(fragment.dataLength);
    }
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT: return std::nullopt;
    default: return 0;
  }
}

}  // namespace

bool screen_datagram(ENetHost& host) {
  ByteView rest{host.receivedData, host.receivedDataLength};
  const ENetPeer* peer = sender_of(host, rest);
  for (int count = 1; peer != nullptr && !rest.empty(); ++count) {
    const unsigned number = rest.front() & ENET_PROTOCOL_COMMAND_MASK;
    const std::size_t size =
        number < ENET_PROTOCOL_COMMAND_COUNT ? enet_protocol_command_size(rest.front()) : 0;
    if (size == 0 || size > rest.size()) break;  // and so does ENet
    ENetProtocol command{};
    std::memcpy(&command, rest.data(), size);
    const auto payload = payload_of(command);
    if (!payload || count > ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS) return false;
    const std::size_t length = std::min(rest.size(), size + *payload);
    if (!is_far_ahead(*peer, command)) {
      rest = rest.subspan(length);
      continue;
    }
    // Only this command is cut out: the packet that it waits for may be in the same datagram.
    enet_uint8* const start = host.receivedData + (host.receivedDataLength - rest.size());
    std::memmove(start, start + length, rest.size() - length);
    host.receivedDataLength -= length;
    rest = rest.first(rest.size() - length);
  }
  return true;
}

}  // namespace handfast
