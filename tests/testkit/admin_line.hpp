#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "common/net/protocol.hpp"
#include "common/os/local_socket.hpp"
#include "server/room_edit.hpp"
#include "tests/testkit/testkit.hpp"

namespace handfast::test {

// The kit's end of a child's admin socket, for the default room. A refusal throws.
class AdminLine {
 public:
  explicit AdminLine(const std::filesystem::path& socket);

  Epoch edit(const RoomEdit& change);
  void step();
  void reload();
  testkit::ServerReport report();
  // Nothing while the room is not open.
  std::optional<State> state(const World& world);

 private:
  std::unique_ptr<os::LocalStream> stream_;
};

}  // namespace handfast::test
