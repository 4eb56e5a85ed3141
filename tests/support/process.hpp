#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/time.hpp"
#include "tests/support/scratch.hpp"

namespace handfast::test {

// Long enough for a heavily loaded machine. Only a failing test waits this long.
constexpr Micros kPatience = 120 * kMicrosPerSecond;

// Added to the test's own environment. An empty value removes the variable.
using Environment = std::map<std::string, std::string>;

// The XDG folders, all inside `home`. Give it to two processes that are to be the same user.
[[nodiscard]] Environment user_in(const std::filesystem::path& home);

// A child process, killed when this object or the test goes. Unless `environment` says otherwise,
// it is a new user with empty XDG folders. A bare program name is looked up in PATH.
class Process {
 public:
  Process(const std::filesystem::path& program, const std::vector<std::string>& arguments,
          const Environment& environment = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // The next whole line of stdout that contains `text`, passing over the others. Nothing if the
  // process ends or time runs out first.
  std::optional<std::string> wait_for_line(std::string_view text, Micros timeout = kPatience);
  std::optional<std::string> wait_for_line(const std::function<bool(const std::string&)>& wanted,
                                           Micros timeout = kPatience);
  // Whether stderr came to contain `text`.
  bool wait_for_error(std::string_view text, Micros timeout = kPatience);
  // The exit status, or 128 plus the signal that ended it. Nothing if time runs out.
  std::optional<int> wait_for_exit(Micros timeout = kPatience);

  void signal(int number);
  [[nodiscard]] bool is_running();
  [[nodiscard]] int id() const { return id_; }

  // All that it has written so far.
  [[nodiscard]] std::string output() const;
  [[nodiscard]] std::string errors() const;

 private:
  bool wait_until(const std::function<bool()>& condition, Micros timeout);

  Scratch scratch_;
  int id_ = 0;
  std::optional<int> status_;
  std::size_t output_passed_ = 0;
};

struct Outcome {
  int status = -1;  // -1 if it had to be killed
  std::string output;
  std::string errors;
};

// Runs a program to its end.
Outcome run(const std::filesystem::path& program, const std::vector<std::string>& arguments,
            const Environment& environment = {});

}  // namespace handfast::test
