#include "server/background_server.hpp"

#include <utility>

#include "common/os/clock.hpp"
#include "server/serve.hpp"

namespace handfast {

Result<std::unique_ptr<BackgroundServer>> BackgroundServer::start(
    std::shared_ptr<const World> world, ServerOptions options) {
  auto server = Server::open(std::move(world), std::move(options), os::now());
  if (!server) return fail(server.error());
  return std::make_unique<BackgroundServer>(std::move(*server));
}

BackgroundServer::BackgroundServer(std::unique_ptr<Server> server)
    : server_{std::move(server)}, port_{server_->host().endpoint().port}, thread_{[this] {
        // The store has reported whatever it could not save.
        serve(*server_, [this] {
          players_ = server_->load().players;
          return stop_.load();
        });
      }} {}

std::string BackgroundServer::identity_fingerprint() const {
  return fingerprint(server_->identity());
}

BackgroundServer::~BackgroundServer() {
  stop_ = true;
  thread_.join();
}

}  // namespace handfast
