#pragma once

#include <memory>
#include <string>

#include "server/daemon/http.hpp"
#include "server/daemon/shared_server.hpp"

namespace prometheus {
class Histogram;
}  // namespace prometheus

namespace handfast {

// Serves /metrics for Prometheus, and /health. No label holds anything that a player chose.
class Metrics {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Metrics>> serve(SharedServer& server,
                                                              Endpoint endpoint);

  explicit Metrics(SharedServer& server);

  [[nodiscard]] Endpoint endpoint() const { return http_->endpoint(); }

 private:
  [[nodiscard]] HttpReply answer(const std::string& path);
  [[nodiscard]] std::string exposition();

  SharedServer& server_;
  std::shared_ptr<prometheus::Histogram> tick_seconds_;
  std::unique_ptr<HttpServer> http_;
};

}  // namespace handfast
