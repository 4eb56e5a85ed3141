#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "server/daemon/admin/admin_socket.hpp"

// The one table behind the admin socket and `handfast-server admin`.

namespace handfast {

class SharedServer;
class Signpost;

// What commands act on.
struct AdminReach {
  SharedServer& server;
  Signpost& signpost;
  std::atomic<bool>& stops_when_empty;
  std::function<Result<std::string>()> reload;
};

struct AdminArgument {
  enum class Kind : std::uint8_t {
    Text,
    Switch,
    Count,
    Number,
    Folder,  // absolute
    Save,    // hexadecimal in a request, and a file on the command line
  };
  enum class Form : std::uint8_t { Required, Optional, Flag };

  std::string name;
  Kind kind{};
  Form form{};
  std::string help;
};

struct AdminCommand {
  std::string name;
  std::string help;
  std::vector<AdminArgument> arguments;
  Result<AdminReply> (*run)(const AdminReach& reach, const Json& request) = nullptr;
};

constexpr std::int64_t kMostAdminCount = 1'000'000;

[[nodiscard]] const std::vector<AdminCommand>& admin_commands();

// Checks the request against the table, and carries it out.
[[nodiscard]] Result<AdminReply> obey(const AdminReach& reach, const Json& request);

}  // namespace handfast
