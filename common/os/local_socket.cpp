#include "common/os/local_socket.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "common/os/clock.hpp"
#include "common/os/last_error.hpp"

namespace handfast::os {
namespace {

namespace fs = std::filesystem;

constexpr int kBacklog = 16;
constexpr Micros kPauseAfterFailure = 50'000;

int new_socket() { return socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0); }

// Calls bind or connect. An address holds only 107 bytes, so a deep folder goes by its descriptor.
bool with_address(decltype(::bind)* call, int descriptor, const fs::path& path) {
  sockaddr_un address{};
  address.sun_family = AF_UNIX;
  std::string name = path.string();
  int folder = -1;
  if (name.size() >= sizeof address.sun_path) {
    folder = ::open(path.parent_path().c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) return false;
    name = "/proc/self/fd/" + std::to_string(folder) + "/" + path.filename().string();
  }
  int cause = ENAMETOOLONG;
  if (name.size() < sizeof address.sun_path) {
    std::ranges::copy(name, address.sun_path);
    cause =
        call(descriptor, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0 ? 0 : errno;
  }
  if (folder >= 0) close(folder);
  errno = cause;
  return cause == 0;
}

int connect_to(int descriptor, const sockaddr* address, socklen_t length) noexcept {
  return ::connect(descriptor, address, length);
}

bool is_owner_or_root(int descriptor) {
  ucred peer{};
  socklen_t length = sizeof peer;
  return getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &length) == 0 &&
         (peer.uid == geteuid() || peer.uid == 0);
}

}  // namespace

Result<std::unique_ptr<LocalStream>> LocalStream::connect(const fs::path& path) {
  auto stream = std::make_unique<LocalStream>(new_socket());
  if (!with_address(connect_to, stream->descriptor_, path)) {
    return fail("cannot connect to " + path.string() + ": " + last_error());
  }
  return stream;
}

LocalStream::~LocalStream() { close(descriptor_); }

Result<std::optional<std::string>> LocalStream::read_line(std::size_t max_bytes) {
  std::array<char, 16384> chunk{};
  for (std::size_t searched = 0;;) {
    const std::size_t end = unread_.find('\n', searched);
    searched = unread_.size();
    if (std::min(end, searched) > max_bytes) {
      return fail("a line is longer than " + std::to_string(max_bytes) + " bytes");
    }
    if (end != std::string::npos) {
      std::optional line{unread_.substr(0, end)};
      unread_.erase(0, end + 1);
      return line;
    }
    const ssize_t count = recv(descriptor_, chunk.data(), chunk.size(), 0);
    if (count > 0) {
      unread_.append(chunk.data(), static_cast<std::size_t>(count));
    } else if (count == 0 || errno != EINTR) {
      return unread_.empty() ? std::nullopt : std::optional{std::exchange(unread_, {})};
    }
  }
}

bool LocalStream::write_line(std::string line) const {
  line += '\n';
  for (std::string_view rest = line; !rest.empty();) {
    const ssize_t count = send(descriptor_, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) rest.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

void LocalStream::interrupt() const { shutdown(descriptor_, SHUT_RDWR); }

Result<std::unique_ptr<LocalListener>> LocalListener::open(const fs::path& path) {
  const std::string cannot = "cannot listen on " + path.string() + ": ";
  std::error_code ignored;
  if (const auto status = fs::symlink_status(path, ignored); fs::is_socket(status)) {
    const int probe = new_socket();
    const bool is_stale = !with_address(connect_to, probe, path) && errno == ECONNREFUSED;
    close(probe);
    if (!is_stale) return fail(cannot + "another program is using it");
    fs::remove(path, ignored);
  } else if (fs::exists(status)) {
    return fail(cannot + "a file that is not a socket is in the way");
  }

  auto listener = std::make_unique<LocalListener>(new_socket());
  if (!with_address(::bind, listener->descriptor_, path)) return fail(cannot + last_error());
  listener->path_ = path;
  // Nobody can connect before listen(), so it is never open to others.
  if (chmod(path.c_str(), S_IRUSR | S_IWUSR) != 0 || listen(listener->descriptor_, kBacklog) != 0) {
    return fail(cannot + last_error());
  }
  return listener;
}

LocalListener::~LocalListener() {
  if (!path_.empty()) unlink(path_.c_str());
  close(descriptor_);
}

std::unique_ptr<LocalStream> LocalListener::accept() const {
  for (;;) {
    const int descriptor = accept4(descriptor_, nullptr, nullptr, SOCK_CLOEXEC);
    if (descriptor >= 0) {
      auto stream = std::make_unique<LocalStream>(descriptor);
      if (is_owner_or_root(descriptor)) return stream;
    } else if (errno == EINVAL) {
      return nullptr;
    } else {
      sleep_for(kPauseAfterFailure);
    }
  }
}

void LocalListener::interrupt() const { shutdown(descriptor_, SHUT_RDWR); }

}  // namespace handfast::os
