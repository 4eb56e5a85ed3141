#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"
#include "common/base/time.hpp"
#include "common/net/endpoint.hpp"

namespace handfast {

// A plain UDP socket that may broadcast, and never blocks.
class DatagramSocket {
 public:
  struct Datagram {
    Endpoint from;
    Bytes bytes;  // empty if it was too long
  };

  // Several may share a port other than 0, and then each hears every broadcast.
  [[nodiscard]] static Result<std::unique_ptr<DatagramSocket>> open(Endpoint local);

  explicit DatagramSocket(int descriptor) : descriptor_{descriptor} {}
  DatagramSocket(const DatagramSocket&) = delete;
  DatagramSocket& operator=(const DatagramSocket&) = delete;
  ~DatagramSocket();

  // A failure is as silent as a loss on the way.
  void send(Endpoint to, Bytes bytes) const;
  [[nodiscard]] std::optional<Datagram> receive(std::size_t max_bytes) const;
  // Returns when a datagram is waiting, the time has passed, or stop_waiting() has been called.
  void wait(Micros at_most) const;
  void stop_waiting() const;

  [[nodiscard]] Endpoint endpoint() const;

 private:
  int descriptor_;
};

}  // namespace handfast
