#pragma once

#include <atomic>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <thread>

#include "common/os/local_socket.hpp"
#include "server/daemon/json.hpp"

// Both ends of the line protocol in docs/admin.md.

namespace handfast {

// A save travels as hexadecimal, in one line.
constexpr std::size_t kMaxAdminLineBytes = std::size_t{34} << 20U;

struct AdminReply {
  std::string text;  // for a person
  Json result;
};

// Each connection has a thread, so one that stalls holds up nothing else.
class AdminSocket {
 public:
  static constexpr std::size_t kMostConnections = 16;
  using Handler = std::function<Result<AdminReply>(const Json& request)>;

  [[nodiscard]] static Result<std::unique_ptr<AdminSocket>> open(const std::filesystem::path& path,
                                                                 Handler handler);

  AdminSocket(std::unique_ptr<os::LocalListener> listener, Handler handler);
  // Waits for the commands that have begun.
  ~AdminSocket();

 private:
  struct Connection {
    std::unique_ptr<os::LocalStream> stream;
    std::atomic<bool> has_ended{false};
    std::jthread thread;
  };

  void accept_connections();
  void converse(os::LocalStream& stream) const;

  std::unique_ptr<os::LocalListener> listener_;
  Handler handler_;
  std::jthread thread_;
};

// Sends one request, and waits for the answer.
[[nodiscard]] Result<AdminReply> ask_server(const std::filesystem::path& socket,
                                            const Json& request);

}  // namespace handfast
