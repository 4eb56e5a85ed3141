#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "common/base/result.hpp"
#include "common/net/endpoint.hpp"

// The little HTTP that a server speaks. Only http.cpp includes CivetWeb, which was chosen
// because it brings no TLS library to load at every start.

namespace handfast {

struct HttpReply {
  int status = 0;
  std::string body;
  std::string type = "text/plain; charset=utf-8";
};

// Sends the body as JSON, and waits up to a second.
[[nodiscard]] Result<HttpReply> http_call(Endpoint server, const std::string& verb,
                                          const std::string& path, const std::string& body);

// Answers GET and HEAD on threads of its own.
class HttpServer {
 public:
  using Handler = std::function<HttpReply(const std::string& path)>;

  // Port 0 picks a free one.
  [[nodiscard]] static Result<std::unique_ptr<HttpServer>> listen(Endpoint endpoint,
                                                                  Handler handler);

  struct Shared;
  HttpServer(std::shared_ptr<Shared> shared, Endpoint endpoint);
  // The handler is not called again. It does not wait, and the port closes within 2 s.
  ~HttpServer();

  [[nodiscard]] Endpoint endpoint() const { return endpoint_; }

 private:
  std::shared_ptr<Shared> shared_;
  Endpoint endpoint_;
};

}  // namespace handfast
