#include "server/daemon/http.hpp"

#include <civetweb.h>

#include <array>
#include <chrono>
#include <future>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <string_view>
#include <thread>
#include <utility>

#include "common/os/signal_mask.hpp"

namespace handfast {

struct HttpServer::Shared {
  std::shared_mutex
      mutex;        // requests share it, so one that waits for a stalled server stops no other
  Handler handler;  // null once it has stopped
  std::mutex complaint_mutex;
  std::string complaint;  // the library's first, which has the cause of a failed start
  mg_context* context = nullptr;
};

namespace {

constexpr int kTimeoutMs = 1000;
constexpr std::size_t kMaxAnswerBytes = std::size_t{4} << 20U;
constexpr int kServiceUnavailable = 503;

HttpServer::Shared& shared_behind(const mg_connection* connection) {
  return *static_cast<HttpServer::Shared*>(mg_get_user_data(mg_get_context(connection)));
}

bool send_text(mg_connection* connection, std::string_view text) {
  return mg_write(connection, text.data(), text.size()) == static_cast<int>(text.size());
}

std::string headers_for(const std::string& body, const std::string& type) {
  return "Content-Type: " + type + "\r\nContent-Length: " + std::to_string(body.size()) +
         "\r\nConnection: close\r\n\r\n";
}

HttpReply reply_to(HttpServer::Shared& shared, std::string_view verb, const char* path) {
  if (verb != "GET" && verb != "HEAD") return {405, "only GET is served\n"};
  const std::shared_lock lock{shared.mutex};
  return shared.handler ? shared.handler(path) : HttpReply{kServiceUnavailable, "stopping\n"};
}

// It takes every request before the library routes it, so no file is served and no body is read.
int answer(mg_connection* connection) {
  const mg_request_info& request = *mg_get_request_info(connection);
  const std::string_view verb = request.request_method;
  const HttpReply reply = reply_to(shared_behind(connection), verb, request.local_uri);
  mg_disable_keep_alive(connection);
  send_text(connection, "HTTP/1.1 " + std::to_string(reply.status) + " " +
                            mg_get_response_code_text(connection, reply.status) + "\r\n" +
                            headers_for(reply.body, reply.type) +
                            (verb == "HEAD" ? "" : reply.body));
  return reply.status;
}

int note_complaint(const mg_connection* connection, const char* text) {
  HttpServer::Shared& shared = shared_behind(connection);
  const std::scoped_lock lock{shared.complaint_mutex};
  if (shared.complaint.empty()) shared.complaint = text;
  return 1;
}

void* begin_thread(const mg_context* /*context*/, int /*kind*/) {
  os::block_signals_on_this_thread();
  return nullptr;
}

// With no features, so it never loads OpenSSL.
void prepare_library() { [[maybe_unused]] static const unsigned features = mg_init_library(0); }

std::optional<HttpReply> exchange(Endpoint server, const std::string& request) {
  os::block_signals_on_this_thread();
  std::array<char, 4096> buffer{};
  const std::unique_ptr<mg_connection, decltype(&mg_close_connection)> connection{
      mg_connect_client(dotted(server.address).c_str(), server.port, 0, buffer.data(),
                        buffer.size()),
      mg_close_connection};
  if (!connection || !send_text(connection.get(), request) ||
      mg_get_response(connection.get(), buffer.data(), buffer.size(), kTimeoutMs) < 0) {
    return std::nullopt;
  }
  HttpReply reply{mg_get_response_info(connection.get())->status_code};
  while (const int count = mg_read(connection.get(), buffer.data(), buffer.size())) {
    if (count < 0 || reply.body.size() > kMaxAnswerBytes) return std::nullopt;
    reply.body.append(buffer.data(), static_cast<std::size_t>(count));
  }
  return reply;
}

}  // namespace

Result<HttpReply> http_call(Endpoint server, const std::string& verb, const std::string& path,
                            const std::string& body) {
  prepare_library();
  // The library's own waits, for a connection and for a body, are far longer and cannot be set.
  std::packaged_task<std::optional<HttpReply>(Endpoint, const std::string&)> call{exchange};
  auto reply = call.get_future();
  std::thread{std::move(call), server,
              verb + " " + path + " HTTP/1.1\r\nHost: " + to_string(server) + "\r\n" +
                  headers_for(body, "application/json") + body}
      .detach();
  if (reply.wait_for(std::chrono::milliseconds{kTimeoutMs}) == std::future_status::ready) {
    if (auto whole = reply.get()) return std::move(*whole);
  }
  return fail("no answer from " + to_string(server));
}

Result<std::unique_ptr<HttpServer>> HttpServer::listen(Endpoint endpoint, Handler handler) {
  prepare_library();
  auto shared = std::make_shared<Shared>();
  shared->handler = std::move(handler);
  mg_callbacks callbacks{};
  callbacks.begin_request = answer;
  callbacks.log_message = note_complaint;
  callbacks.init_thread = begin_thread;
  const std::string where = to_string(endpoint);
  const std::string timeout = std::to_string(kTimeoutMs);
  auto options = std::to_array<const char*>({"listening_ports", where.c_str(),       //
                                             "request_timeout_ms", timeout.c_str(),  //
                                             "num_threads", "4", nullptr});
  shared->context = mg_start(&callbacks, shared.get(), options.data());
  if (shared->context == nullptr) {
    return fail("cannot listen on TCP " + where + ": " + shared->complaint);
  }
  mg_server_port bound{};
  mg_get_server_ports(shared->context, 1, &bound);
  endpoint.port = static_cast<std::uint16_t>(bound.port);
  return std::make_unique<HttpServer>(std::move(shared), endpoint);
}

HttpServer::HttpServer(std::shared_ptr<Shared> shared, Endpoint endpoint)
    : shared_{std::move(shared)}, endpoint_{endpoint} {}

HttpServer::~HttpServer() {
  const std::scoped_lock lock{shared_->mutex};
  shared_->handler = nullptr;
  // The library takes up to 2 s to notice, which is all the time that a server has to stop in.
  std::thread{[shared = shared_] { mg_stop(shared->context); }}.detach();
}

}  // namespace handfast
