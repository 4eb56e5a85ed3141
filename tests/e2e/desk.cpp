#include "tests/e2e/desk.hpp"

#include <algorithm>
#include <csignal>
#include <stdexcept>

#include "tests/support/paths.hpp"

namespace handfast::test {
namespace {

// Mesa keeps memory until the process ends, and by then has unloaded the code that would say so.
constexpr const char* kSanitizerOptions = "detect_leaks=0";

[[noreturn]] void give_up(const std::string& what, const Process& process) {
  constexpr std::size_t kTail = 1500;
  const std::string output = process.output();
  throw std::runtime_error{what + "\n" +
                           output.substr(output.size() - std::min(output.size(), kTail)) +
                           process.errors()};
}

// These tests know the yard's streets, and it loads faster than the city.
Arguments in_the_yard(Arguments arguments, const Environment& user) {
  if (std::ranges::count(arguments, "--world") == 0 && !user.contains("HANDFAST_ASSETS")) {
    arguments.insert(arguments.end(), {"--world", source_path("assets/worlds/yard")});
  }
  return arguments;
}

}  // namespace

RealServer::RealServer(const std::string& port)
    : process_{program_path("handfast-server"),
               {"--bind", "127.0.0.1", "--port", port, "--ephemeral", "--world",
                source_path("assets/worlds/yard")}} {
  const auto line = process_.wait_for_line("listening on ");
  if (!line) give_up("the server did not start", process_);
  port_ = line->substr(line->rfind(':') + 1);
}

void RealServer::stop() {
  process_.signal(SIGTERM);
  if (process_.wait_for_exit() != 0) give_up("the server did not stop cleanly", process_);
}

void RealServer::freeze() { process_.signal(SIGSTOP); }

Display::Display()
    : process_{"Xvfb",
               {"-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
                std::to_string(Desk::kWidth) + "x" + std::to_string(Desk::kHeight) + "x24"}} {
  const auto number = process_.wait_for_line("");
  if (!number) give_up("Xvfb did not start", process_);
  name_ = ":" + *number;
}

Display::~Display() {
  process_.signal(SIGTERM);  // so that it removes its socket
  process_.wait_for_exit();
}

Desk::Desk(const Arguments& arguments, Environment user) : environment_{std::move(user)} {
  environment_.insert({{"DISPLAY", display_.name()},
                       {"SDL_VIDEODRIVER", "x11"},
                       {"SDL_AUDIODRIVER", "dummy"},
                       {"XMODIFIERS", ""},
                       {"ASAN_OPTIONS", kSanitizerOptions}});

  Arguments all{"--print-state", "--quality", "low", "--size",
                std::to_string(kWidth) + "x" + std::to_string(kHeight)};
  // Otherwise its join menu would search, and its invites name, the networks of this machine.
  if (std::ranges::count(arguments, "--bind") == 0) all.insert(all.end(), {"--bind", "127.0.0.1"});
  all.insert(all.end(), arguments.begin(), arguments.end());
  game_.emplace(program_path("handfast"), in_the_yard(all, environment_), environment_);
}

void Desk::xdotool(const Arguments& arguments) {
  const Outcome outcome = run("xdotool", arguments, environment_);
  if (outcome.status != 0) throw std::runtime_error{"xdotool failed: " + outcome.errors};
}

Json Desk::see(const std::string& what, const std::function<bool(const Json&)>& wanted) {
  const auto line = game_->wait_for_line(
      [&](const std::string& text) { return text.starts_with('{') && wanted(Json::parse(text)); });
  if (!line) give_up("never saw " + what, *game_);
  return last_seen_ = Json::parse(*line);
}

Json Desk::see_screen(const std::string& name) {
  return see("the screen " + name, [&](const Json& shown) { return shown.at("screen") == name; });
}

void Desk::choose(const std::string& label) {
  constexpr int kMostItems = 30;
  for (int moves = 0; last_seen_.at("choice") != label; ++moves) {
    if (moves == kMostItems) give_up("the menu has no " + label, *game_);
    const Json before = last_seen_.at("choice");
    xdotool({"key", "Down"});
    see("the choice move", [&](const Json& shown) { return shown.at("choice") != before; });
  }
  xdotool({"key", "Return"});
}

Outcome run_offscreen(const Arguments& arguments, Environment user) {
  user.insert({{"SDL_VIDEODRIVER", "offscreen"},
               {"SDL_AUDIODRIVER", "dummy"},
               {"DISPLAY", ""},
               {"WAYLAND_DISPLAY", ""},
               {"ASAN_OPTIONS", kSanitizerOptions}});
  return run(program_path("handfast"), in_the_yard(arguments, user), user);
}

}  // namespace handfast::test
