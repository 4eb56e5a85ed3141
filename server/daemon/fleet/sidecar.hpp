#pragma once

#include <cstdint>
#include <string>

#include "common/net/endpoint.hpp"
#include "common/os/process.hpp"
#include "server/daemon/json.hpp"

namespace handfast {

// The Fleet's allocationOverflow sets this label, and so may an operator.
constexpr const char* kDrainLabel = "handfast-drain";
// The sidecar stores it as "agones.dev/sdk-identity".
constexpr const char* kIdentityAnnotation = "identity";

[[nodiscard]] Result<Endpoint> sidecar_address(const os::Variables& variables);

// The calls of Agones' REST SDK that a server makes. Each blocks, and none is retried.
class Sidecar {
 public:
  struct GameServer {
    std::string state;
    bool has_drain_label = false;
  };
  struct Counter {
    std::int64_t count = 0;
    std::int64_t capacity = 0;
  };

  explicit Sidecar(Endpoint address) : address_{address} {}

  [[nodiscard]] Result<GameServer> game_server() const;
  // "ready", "health" or "shutdown".
  [[nodiscard]] Result<> post(const std::string& what) const;
  [[nodiscard]] Result<> annotate(const std::string& key, const std::string& value) const;

  [[nodiscard]] Result<Counter> rooms() const;
  // By a difference, so that an allocation at the same moment is not lost.
  [[nodiscard]] Result<> add_rooms(std::int64_t difference) const;
  // In a cluster this also makes the count 0, after which it cannot be lowered.
  [[nodiscard]] Result<> withdraw_capacity() const;

 private:
  [[nodiscard]] Result<Json> call(const std::string& verb, const std::string& path,
                                  const Json& body = {}) const;

  Endpoint address_;
};

}  // namespace handfast
