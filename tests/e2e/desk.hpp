#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/process.hpp"

namespace handfast::test {

using Json = nlohmann::json;
using Arguments = std::vector<std::string>;

// A real handfast-server on loopback, playing the yard.
class RealServer {
 public:
  explicit RealServer(const std::string& port = "0");

  [[nodiscard]] const std::string& port() const { return port_; }
  [[nodiscard]] std::string address() const { return "127.0.0.1:" + port_; }
  void stop();
  void freeze();

 private:
  Process process_;
  std::string port_;
};

// An X server that is just large enough for a Desk's window.
class Display {
 public:
  Display();
  ~Display();

  // For DISPLAY.
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  Process process_;
  std::string name_;
};

// A person at a machine: an X server of their own, with a small game window on it, a keyboard and
// a mouse. Whatever does not happen in time throws, which fails the test.
class Desk {
 public:
  static constexpr int kWidth = 320;
  static constexpr int kHeight = 180;

  explicit Desk(const Arguments& arguments, Environment user = {});

  // Such as {"keydown", "d"}.
  void xdotool(const Arguments& arguments);

  // The next thing shown that is `wanted`, in the form of --print-state.
  Json see(const std::string& what, const std::function<bool(const Json&)>& wanted);
  Json see_screen(const std::string& name);
  // Presses Down until that item of a menu is the chosen one, and then Enter.
  void choose(const std::string& label);

  [[nodiscard]] Process& game() { return *game_; }

 private:
  Display display_;
  Environment environment_;
  std::optional<Process> game_;
  Json last_seen_;
};

// Runs the game to its end, with no display.
Outcome run_offscreen(const Arguments& arguments, Environment user = {});

}  // namespace handfast::test
