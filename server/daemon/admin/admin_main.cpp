#include <algorithm>
#include <filesystem>
#include <iostream>
#include <map>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "common/net/keys.hpp"
#include "common/net/text.hpp"
#include "common/os/files.hpp"
#include "server/daemon/admin/commands.hpp"
#include "server/daemon/admin/hex.hpp"
#include "server/daemon/config/sources.hpp"
#include "server/daemon/programs.hpp"

namespace handfast {
namespace {

namespace fs = std::filesystem;
using Kind = AdminArgument::Kind;
using Form = AdminArgument::Form;

constexpr const char* kProgram = "handfast-server admin";
constexpr std::size_t kMaxSaveBytes = std::size_t{16} << 20U;

// What was typed. Only one command is given, so they can share.
struct Typed {
  std::map<std::string, std::optional<std::string>> texts;
  std::map<std::string, bool> switches;
  std::optional<fs::path> export_to;
  bool prints_json = false;
};

void declare(cli::Command& command, const AdminArgument& argument, Typed& typed) {
  const std::string flag = "--" + argument.name;
  if (argument.kind == Kind::Switch) {
    command.flag(flag, typed.switches[argument.name], argument.help);
    return;
  }
  const char* const value = argument.kind == Kind::Count ? " N" : " NAME";
  const std::string usage = argument.form == Form::Flag ? flag + value : argument.name;
  cli::Option option = command.text(usage, typed.texts[argument.name], argument.help);
  if (argument.form == Form::Required) option.required();
}

Result<Json> request_for(const AdminCommand& command, Typed& typed) {
  Json::Object request{{"command", command.name}};
  for (const AdminArgument& argument : command.arguments) {
    if (typed.switches[argument.name]) request.emplace_back(argument.name, true);
    std::optional<std::string> text = typed.texts[argument.name];
    if (!text) continue;
    std::error_code ignored;
    if (argument.kind == Kind::Folder) text = fs::absolute(*text, ignored).string();
    if (argument.kind == Kind::Save) {
      const auto save = os::read_file(*text, kMaxSaveBytes);
      if (!save) return fail(save.error());
      if (save->empty()) return fail(*text + " is empty");
      text = to_hex(*save);
    }
    request.emplace_back(argument.name, *text);
  }
  return Json{std::move(request)};
}

Result<fs::path> socket_of(const Config& config) {
  if (config.admin_socket) return *config.admin_socket;
  const auto folder = data_folder_of(config);
  if (!folder) return fail(folder.error());
  if (!*folder) return fail("a server that stores nothing has no socket without --admin-socket");
  return admin_socket_in(**folder);
}

Result<> run(const AdminCommand& command, Typed& typed, const ConfigSources& sources) {
  std::error_code ignored;
  if (typed.export_to && fs::exists(*typed.export_to, ignored)) {
    return fail(typed.export_to->string() + " exists already");
  }
  const auto socket = sources.load().and_then(socket_of);
  if (!socket) return fail(socket.error());
  const auto reply = request_for(command, typed).and_then([&](const Json& request) {
    return ask_server(*socket, request);
  });
  if (!reply) return fail(reply.error());
  if (typed.export_to) {
    const auto save = bytes_from_hex(reply->result["save"].text());
    if (!save) return fail("the server's answer holds no save");
    if (auto written = os::write_file(*typed.export_to, *save); !written) return written;
  }
  if (typed.prints_json || reply->text.empty()) {
    std::cout << reply->result.dump() << '\n';
    return {};
  }
  for (std::string_view rest = reply->text; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    std::cout << printable(line) << '\n';
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
  return {};
}

}  // namespace

int admin_main(int argc, const char* const* argv) {
  cli::CommandLine line{kProgram, "Commands a running server, found by the same settings."};
  ConfigSources sources{os::environment()};
  Typed typed;
  // They may come before the command or after it.
  const auto add_shared_flags = [&](cli::Command& command) {
    sources.offer_flags(command, {"data_dir", "admin_socket"});
    command.flag("--json", typed.prints_json, "Print the result as JSON");
  };
  add_shared_flags(line);
  std::vector<cli::Command> offered;
  for (const AdminCommand& command : admin_commands()) {
    cli::Command& offer = offered.emplace_back(line.subcommand(command.name, command.help));
    for (const AdminArgument& argument : command.arguments) declare(offer, argument, typed);
    if (command.name == "export") offer.text("file", typed.export_to, "A new file").required();
    add_shared_flags(offer);
  }
  if (const auto status = line.parse(argc, argv)) return *status;

  const auto chosen = std::ranges::find_if(offered, &cli::Command::given) - offered.begin();
  const auto outcome = run(admin_commands()[static_cast<std::size_t>(chosen)], typed, sources);
  return outcome ? 0 : cli::report(kProgram, outcome.error());
}

}  // namespace handfast
