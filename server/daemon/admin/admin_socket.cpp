#include "server/daemon/admin/admin_socket.hpp"

#include <list>
#include <utility>

#include "common/base/text.hpp"
#include "common/os/signal_mask.hpp"

namespace handfast {
namespace {

std::string line_of(const Result<AdminReply>& reply) {
  if (!reply) return Json{Json::Object{{"ok", false}, {"error", reply.error().message}}}.dump();
  return Json{Json::Object{{"ok", true}, {"text", reply->text}, {"result", reply->result}}}.dump();
}

}  // namespace

Result<std::unique_ptr<AdminSocket>> AdminSocket::open(const std::filesystem::path& path,
                                                       Handler handler) {
  auto listener = os::LocalListener::open(path);
  if (!listener) return fail(listener.error());
  return std::make_unique<AdminSocket>(std::move(*listener), std::move(handler));
}

AdminSocket::AdminSocket(std::unique_ptr<os::LocalListener> listener, Handler handler)
    : listener_{std::move(listener)}, handler_{std::move(handler)}, thread_{[this] {
        accept_connections();
      }} {}

AdminSocket::~AdminSocket() { listener_->interrupt(); }

void AdminSocket::accept_connections() {
  os::block_signals_on_this_thread();
  std::list<Connection> connections;
  while (auto stream = listener_->accept()) {
    connections.remove_if([](const Connection& old) { return old.has_ended.load(); });
    if (connections.size() == kMostConnections) {
      stream->write_line(
          line_of(fail(std::to_string(kMostConnections) + " admin connections are open already")));
      continue;
    }
    Connection& connection = connections.emplace_back();
    connection.stream = std::move(stream);
    connection.thread = std::jthread{[this, &connection] {
      converse(*connection.stream);
      connection.has_ended = true;
      connection.stream->interrupt();
    }};
  }
  for (const Connection& connection : connections) connection.stream->interrupt();
}

void AdminSocket::converse(os::LocalStream& stream) const {
  for (;;) {
    const auto line = stream.read_line(kMaxAdminLineBytes);
    if (!line) stream.write_line(line_of(fail(line.error())));
    if (!line || !*line) return;
    if (trimmed(**line).empty()) continue;
    if (!stream.write_line(line_of(Json::parse(**line).and_then(handler_)))) return;
  }
}

Result<AdminReply> ask_server(const std::filesystem::path& socket, const Json& request) {
  const auto stream = os::LocalStream::connect(socket);
  if (!stream) {
    return fail(stream.error().message +
                " (give the running server's --config, --data-dir or --admin-socket)");
  }
  // If this fails, the server may have said why.
  (*stream)->write_line(request.dump());
  const auto line = (*stream)->read_line(kMaxAdminLineBytes);
  if (!line) return fail(line.error());
  if (!*line) return fail("the server closed the connection");
  const auto reply = Json::parse(**line);
  if (!reply) return fail("the server's answer: " + reply.error().message);
  if (!(*reply)["ok"].is_true()) return fail((*reply)["error"].text());
  return AdminReply{(*reply)["text"].text(), (*reply)["result"]};
}

}  // namespace handfast
