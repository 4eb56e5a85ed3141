#include "common/net/router.hpp"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>

#include <array>
#include <string>

#include "common/os/interfaces.hpp"

namespace handfast {
namespace {

constexpr int kSearchMilliseconds = 1000;
constexpr unsigned char kSearchHops = 2;

class UpnpRouter final : public Router {
 public:
  UpnpRouter() = default;
  UpnpRouter(const UpnpRouter&) = delete;
  UpnpRouter& operator=(const UpnpRouter&) = delete;
  ~UpnpRouter() override { FreeUPNPUrls(&urls_); }

  // One whose own address is private counts, so that the player can be told of that.
  bool choose_from(UPNPDev* devices) {
    const int room = static_cast<int>(own_address_.size()) - 1;
#if MINIUPNPC_API_VERSION >= 18
    constexpr int kLastKindOfRouter = 3;
    const int kind =
        UPNP_GetValidIGD(devices, &urls_, &data_, own_address_.data(), room, nullptr, 0);
#else
    constexpr int kLastKindOfRouter = 2;
    const int kind = UPNP_GetValidIGD(devices, &urls_, &data_, own_address_.data(), room);
#endif
    return kind >= 1 && kind <= kLastKindOfRouter;
  }

  std::optional<IpAddress> outside_address() override {
    std::array<char, 40> text{};
    const int status = UPNP_GetExternalIPAddress(urls_.controlURL, service(), text.data());
    if (status == UPNPCOMMAND_HTTP_ERROR) return std::nullopt;
    return parse_ip_address(text.data()).value_or(kAnyAddress);
  }

  int forward(std::uint16_t outside_port, std::uint16_t own_port, int lease_seconds) override {
    const std::string outside = std::to_string(outside_port);
    const int answer = UPNP_AddPortMapping(
        urls_.controlURL, service(), outside.c_str(), std::to_string(own_port).c_str(),
        own_address_.data(), "Handfast", "UDP", nullptr, std::to_string(lease_seconds).c_str());
    return answer == kDone ? confirm(outside) : answer;
  }

  void stop_forwarding(std::uint16_t outside_port) override {
    UPNP_DeletePortMapping(urls_.controlURL, service(), std::to_string(outside_port).c_str(), "UDP",
                           nullptr);
  }

 private:
  // miniupnpc takes any answer with no error code for success, even an HTTP error page.
  int confirm(const std::string& outside_port) {
    constexpr int kNoSuchEntry = 714;
    std::array<char, 16> client{};
    std::array<char, 6> port{};
    const int answer = UPNP_GetSpecificPortMappingEntry(
        urls_.controlURL, service(), outside_port.c_str(), "UDP", nullptr, client.data(),
        port.data(), nullptr, nullptr, nullptr);
    if (answer < 0) return kUnconfirmed;
    // Any other error is from a router that will not say.
    return answer == kNoSuchEntry ? answer : kDone;
  }

  [[nodiscard]] const char* service() const { return data_.first.servicetype; }

  UPNPUrls urls_{};
  IGDdatas data_{};
  std::array<char, 40> own_address_{};  // as the router sees it
};

// An empty `own` leaves the choice of a network to the system.
std::unique_ptr<Router> search_from(const std::string& own) {
  // The empty path passes over minissdpd, whose list may be of another network.
  const std::unique_ptr<UPNPDev, void (*)(UPNPDev*)> devices{
      upnpDiscover(kSearchMilliseconds, own.empty() ? nullptr : own.c_str(), "",
                   UPNP_LOCAL_PORT_ANY, 0, kSearchHops, nullptr),
      freeUPNPDevlist};
  auto router = std::make_unique<UpnpRouter>();
  if (!router->choose_from(devices.get())) return nullptr;
  return router;
}

}  // namespace

std::unique_ptr<Router> find_router(IpAddress own) {
  if (own != kAnyAddress) return search_from(dotted(own));
  // Only the router that traffic leaves by is of use: replies to a friend would not pass another.
  return os::interfaces().empty() ? nullptr : search_from("");
}

}  // namespace handfast
