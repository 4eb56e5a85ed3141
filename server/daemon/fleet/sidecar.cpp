#include "server/daemon/fleet/sidecar.hpp"

#include "server/daemon/http.hpp"

namespace handfast {
namespace {

constexpr const char* kPortVariable = "AGONES_SDK_HTTP_PORT";
constexpr std::uint16_t kUsualPort = 9358;
constexpr const char* kCounter = "/v1beta1/counters/rooms";
constexpr std::int64_t kLargestCount = 1'000'000;

void ignore(const Json& /*answer*/) {}

}  // namespace

Result<Endpoint> sidecar_address(const os::Variables& variables) {
  const auto variable = variables.find(kPortVariable);
  if (variable == variables.end()) return Endpoint{kLoopback, kUsualPort};
  const std::int64_t port = Json{variable->second}.whole().value_or(0);
  if (port < 1 || port > UINT16_MAX) return fail(std::string{kPortVariable} + " is not a port");
  return Endpoint{kLoopback, static_cast<std::uint16_t>(port)};
}

Result<Sidecar::GameServer> Sidecar::game_server() const {
  return call("GET", "/gameserver").map([](const Json& answer) {
    return GameServer{answer["status"]["state"].text(),
                      answer["object_meta"]["labels"][kDrainLabel].text() == "true"};
  });
}

Result<> Sidecar::post(const std::string& what) const {
  return call("POST", "/" + what, Json::Object{}).map(ignore);
}

Result<> Sidecar::annotate(const std::string& key, const std::string& value) const {
  return call("PUT", "/metadata/annotation", Json::Object{{"key", key}, {"value", value}})
      .map(ignore);
}

Result<Sidecar::Counter> Sidecar::rooms() const {
  return call("GET", kCounter).and_then([](const Json& answer) -> Result<Counter> {
    const Counter counter{answer["count"].whole().value_or(-1),
                          answer["capacity"].whole().value_or(-1)};
    if (counter.count >= 0 && counter.count <= kLargestCount && counter.capacity >= 0) {
      return counter;
    }
    return fail("its counter of rooms makes no sense");
  });
}

Result<> Sidecar::add_rooms(std::int64_t difference) const {
  // Answers are in snake_case, but "count_diff" is not understood.
  return call("PATCH", kCounter, Json::Object{{"countDiff", std::to_string(difference)}})
      .map(ignore);
}

Result<> Sidecar::withdraw_capacity() const {
  return call("PATCH", kCounter, Json::Object{{"capacity", "0"}}).map(ignore);
}

Result<Json> Sidecar::call(const std::string& verb, const std::string& path,
                           const Json& body) const {
  const auto reply = http_call(address_, verb, path, body.is_null() ? "" : body.dump());
  if (!reply) return fail(reply.error());
  auto answer = Json::parse(reply->body);
  if (reply->status == 200 && answer) return answer;
  return fail(verb + " " + path + " gave " + std::to_string(reply->status) + ": " +
              (answer ? (*answer)["message"].text() : answer.error().message));
}

}  // namespace handfast
