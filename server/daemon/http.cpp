#include "server/daemon/http.hpp"

#include <httplib.h>

#include <atomic>
#include <mutex>
#include <utility>

#include "common/os/clock.hpp"
#include "common/os/last_error.hpp"
#include "common/os/signal_mask.hpp"

namespace handfast {
namespace {

constexpr int kTimeoutSeconds = 1;
constexpr std::size_t kThreads = 4;
constexpr Micros kPatienceAtStop = 200'000;
constexpr int kServiceUnavailable = 503;

}  // namespace

Result<HttpReply> http_call(Endpoint server, const std::string& verb, const std::string& path,
                            const std::string& body) {
  httplib::Client client{dotted(server.address), server.port};
  client.set_connection_timeout(kTimeoutSeconds);
  client.set_read_timeout(kTimeoutSeconds);
  client.set_write_timeout(kTimeoutSeconds);
  httplib::Request request;
  request.method = verb;
  request.path = path;
  request.body = body;
  if (!body.empty()) request.set_header("Content-Type", "application/json");
  const httplib::Result answer = client.send(request);
  if (!answer) return fail("no answer from " + to_string(server));
  return HttpReply{answer->status, answer->body};
}

struct HttpServer::Shared {
  httplib::Server server;
  std::mutex mutex;
  Handler handler;  // null once it has stopped
  std::atomic<bool> has_ended{false};
};

Result<std::unique_ptr<HttpServer>> HttpServer::listen(Endpoint endpoint, Handler handler) {
  auto shared = std::make_shared<Shared>();
  shared->handler = std::move(handler);
  httplib::Server& server = shared->server;
  server.new_task_queue = [] { return new httplib::ThreadPool{kThreads}; };
  // The library's own choice, SO_REUSEPORT, would let a second server share the port unnoticed.
  server.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  server.set_keep_alive_max_count(1);
  server.set_keep_alive_timeout(kTimeoutSeconds);
  server.set_read_timeout(kTimeoutSeconds);
  server.set_write_timeout(kTimeoutSeconds);
  // Before routing, so that no body is ever read.
  server.set_pre_routing_handler(
      [state = shared.get()](const httplib::Request& request, httplib::Response& response) {
        const std::scoped_lock lock{state->mutex};
        HttpReply reply{kServiceUnavailable, "stopping\n"};
        if (request.method != "GET" && request.method != "HEAD") {
          reply = {405, "only GET is served\n"};
        } else if (state->handler) {
          reply = state->handler(request.path);
        }
        response.status = reply.status;
        response.set_content(reply.body, reply.type);
        return httplib::Server::HandlerResponse::Handled;
      });

  const std::string host = dotted(endpoint.address);
  int port = endpoint.port;
  if (port == 0) {
    port = server.bind_to_any_port(host);
  } else if (!server.bind_to_port(host, port)) {
    port = -1;
  }
  if (port < 0) {
    return fail("cannot listen on TCP " + to_string(endpoint) + ": " + os::last_error());
  }
  endpoint.port = static_cast<std::uint16_t>(port);
  return std::make_unique<HttpServer>(std::move(shared), endpoint);
}

HttpServer::HttpServer(std::shared_ptr<Shared> shared, Endpoint endpoint)
    : shared_{std::move(shared)}, endpoint_{endpoint}, thread_{[state = shared_] {
        os::block_signals_on_this_thread();
        state->server.listen_after_bind();
        state->has_ended = true;
      }} {}

HttpServer::~HttpServer() {
  {
    const std::scoped_lock lock{shared_->mutex};
    shared_->handler = nullptr;
  }
  // Stopping does nothing until it has begun to listen, and may be done only once.
  while (!shared_->server.is_running() && !shared_->has_ended) os::sleep_for(1000);
  shared_->server.stop();
  const Micros give_up_at = os::now() + kPatienceAtStop;
  while (!shared_->has_ended && os::now() < give_up_at) os::sleep_for(1000);
  if (shared_->has_ended) {
    thread_.join();
  } else {
    thread_.detach();
  }
}

}  // namespace handfast
