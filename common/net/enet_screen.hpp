#pragma once

#include <enet/enet.h>

namespace handfast {

// False unless the datagram that a host has just read may go on to ENet. Its limit on waiting data
// counts only payloads, so a peer could otherwise make it keep gigabytes of headers, and search
// them all for each new one. Reliable packets that are too far ahead are cut out of it, to be
// sent again. Nothing that keeps to docs/protocol.md is stopped for good.
[[nodiscard]] bool screen_datagram(ENetHost& host);

}  // namespace handfast
