#include <iostream>
#include <optional>
#include <string>

#include "common/cli/command_line.hpp"
#include "common/net/invite.hpp"
#include "common/net/keys.hpp"
#include "common/net/protocol.hpp"
#include "common/os/files.hpp"
#include "server/daemon/fleet/sidecar.hpp"
#include "server/daemon/programs.hpp"

namespace handfast {
namespace {

constexpr const char* kProgram = "handfast-server invite-from-allocation";
constexpr const char* kPortName = "game";
constexpr std::size_t kMaxAllocationBytes = std::size_t{1} << 20U;

Result<std::string> read_input(const std::optional<std::string>& file) {
  if (file && *file != "-") return os::read_text(*file, kMaxAllocationBytes);
  std::string text(kMaxAllocationBytes + 1, '\0');
  std::cin.read(text.data(), static_cast<std::streamsize>(text.size()));
  text.resize(static_cast<std::size_t>(std::cin.gcount()));
  if (text.size() > kMaxAllocationBytes) return fail("the allocation is longer than 1 MiB");
  return text;
}

Result<HostAndPort> address_in(const Json& status) {
  const auto* ports = status["ports"].as<Json::Array>();
  if (status["address"].text().empty() || ports == nullptr) {
    return fail("the allocation has no address and ports");
  }
  for (const Json& port : *ports) {
    if (ports->size() > 1 && port["name"].text() != kPortName) continue;
    return parse_host_and_port(status["address"].text() + ":" +
                               std::to_string(port["port"].whole().value_or(0)));
  }
  return fail(std::string{"the allocation has no port named '"} + kPortName + "'");
}

Result<std::string> invite_for(const std::string& text, const std::optional<std::string>& room) {
  const auto allocation = Json::parse(text);
  if (!allocation) {
    return fail("the allocation: " + allocation.error().message + " (use kubectl's -o json)");
  }
  // The allocator service answers with the same fields, and nothing round them.
  const Json& status = (*allocation)["status"].is_null() ? *allocation : (*allocation)["status"];
  if (const std::string state = status["state"].text(); !state.empty() && state != "Allocated") {
    return fail("no server was allocated: the state is " + state);
  }
  const auto address = address_in(status);
  if (!address) return fail(address.error());
  const auto name = normal_room_name(room.value_or(fingerprint(random_key()).substr(0, 8)));
  if (!name) return fail(name.error());
  const std::string annotation = std::string{"agones.dev/sdk-"} + kIdentityAnnotation;
  const std::string identity = status["metadata"]["annotations"][annotation].text();
  if (identity.empty()) return fail("the allocation lacks the annotation " + annotation);
  // The first join makes the room private, with this secret.
  return write_invite({{*address}, *name, random_room_secret(), identity});
}

}  // namespace

int allocation_main(int argc, const char* const* argv) {
  std::optional<std::string> file;
  std::optional<std::string> room;
  cli::CommandLine line{kProgram, "Turns an Agones allocation into an invite to a private room."};
  line.text("FILE", file, "The allocation as JSON (default: stdin)");
  line.text("--room NAME", room,
            "The name that the players' copies of their save have (default: a new one)");
  if (const auto status = line.parse(argc, argv)) return *status;

  const auto invite =
      read_input(file).and_then([&](const std::string& text) { return invite_for(text, room); });
  if (!invite) return cli::report(kProgram, invite.error());
  std::cout << *invite << '\n';
  return 0;
}

}  // namespace handfast
