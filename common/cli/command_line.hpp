#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "common/base/result.hpp"

// CLI11 takes ten seconds to compile, so only command_line.cpp includes it.
namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace handfast::cli {

constexpr int kFailure = 1;   // the exit status when the work could not be done
constexpr int kBadUsage = 2;  // the exit status for a wrong command line

// Prints "program: message" on stderr as one line, and returns kFailure.
int report(std::string_view program, const Error& error);

// A flag, option or positional argument. It lives as long as its CommandLine.
class Option {
 public:
  explicit Option(CLI::Option* option) : option_{option} {}

  Option& required();
  Option& needs(Option other);
  Option& excludes(Option other);
  [[nodiscard]] std::string name() const;
  // After parsing.
  [[nodiscard]] bool given() const;

 private:
  CLI::Option* option_;
};

// A program or one of its subcommands. Each option is declared as it reads in --help, such as
// "--port N"; one without dashes, such as "PATH", is positional. Parsing writes to `value`, which
// may be a std::optional. What a plain `value` holds beforehand is shown as its default.
class Command {
 public:
  using Reader = std::function<Result<>(const std::string& text)>;

  explicit Command(CLI::App* app) : app_{app} {}

  Option flag(const std::string& name, bool& value, const std::string& help);

  // For a std::string or a std::filesystem::path. An empty argument is refused.
  template <typename T>
  Option text(const std::string& usage, T& value, const std::string& help) {
    return custom(usage, help, shown(value), [&value](const std::string& text) -> Result<> {
      if (text.empty()) return fail("it is empty");
      value = text;
      return {};
    });
  }

  // Takes any number of arguments.
  Option texts(const std::string& usage, std::vector<std::string>& values, const std::string& help);

  template <typename T>
  Option integer(const std::string& usage, T& value, std::int64_t low, std::int64_t high,
                 const std::string& help) {
    return custom(usage, help, shown(value), [&value, low, high](const std::string& text) {
      return read_integer(text, low, high).map([&](std::int64_t number) { store(value, number); });
    });
  }

  template <typename T>
  Option real(const std::string& usage, T& value, double low, double high,
              const std::string& help) {
    return custom(usage, help, shown(value), [&value, low, high](const std::string& text) {
      return read_real(text, low, high).map([&](double number) { store(value, number); });
    });
  }

  // choice("--quality", quality, {{"low", Quality::Low}, {"high", Quality::High}}, "...")
  template <typename T>
  Option choice(const std::string& name, T& value,
                std::type_identity_t<std::vector<std::pair<std::string, T>>> choices,
                const std::string& help) {
    std::string words;
    std::string preset;
    for (const auto& [word, meaning] : choices) {
      words += (words.empty() ? "" : "|") + word;
      if (meaning == value) preset = word;
    }
    const auto read = [&value, choices, words](const std::string& text) -> Result<> {
      for (const auto& [word, meaning] : choices) {
        if (!same_word(word, text)) continue;
        value = meaning;
        return {};
      }
      return fail("'" + text + "' is not one of " + words);
    };
    return custom(name + " " + words, help, preset, read);
  }

  // An error from `read` is printed after the option's name. `preset` may be empty.
  Option custom(const std::string& usage, const std::string& help, const std::string& preset,
                Reader read);

  // At most one of them may be given.
  static void exclusive(std::initializer_list<Option> options);

  // A command that has subcommands needs exactly one of them.
  Command subcommand(const std::string& name, const std::string& help);
  // After parsing: whether this subcommand was chosen.
  [[nodiscard]] bool given() const;

 private:
  static Result<std::int64_t> read_integer(const std::string& text, std::int64_t low,
                                           std::int64_t high);
  static Result<double> read_real(const std::string& text, double low, double high);
  static bool same_word(std::string_view a, std::string_view b);

  static std::string shown(const std::string& value) { return value; }
  static std::string shown(const std::filesystem::path& value) { return value.string(); }
  static std::string shown(double value);
  static std::string shown(std::integral auto value) { return std::to_string(value); }
  template <typename T>
  static std::string shown(const std::optional<T>& /*value*/) {
    return {};
  }

  template <typename T>
  static void store(T& value, auto number) {
    value = static_cast<T>(number);
  }
  template <typename T>
  static void store(std::optional<T>& value, auto number) {
    value = static_cast<T>(number);
  }

  CLI::App* app_;
};

// Comes with --help and --version.
class CommandLine : public Command {
 public:
  CommandLine(const std::string& program, const std::string& summary);
  ~CommandLine();

  // Nothing if the program should go on. Otherwise the status to exit with, having printed the
  // help, the version or one line that says what is wrong.
  [[nodiscard]] std::optional<int> parse(int argc, const char* const* argv);

  // For a mistake that shows only after parsing. Prints it as parse() would; returns kBadUsage.
  [[nodiscard]] int refuse(const std::string& why) const;

 private:
  explicit CommandLine(std::unique_ptr<CLI::App> root);

  std::unique_ptr<CLI::App> root_;
};

}  // namespace handfast::cli
