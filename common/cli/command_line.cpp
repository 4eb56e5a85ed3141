#include "common/cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cctype>
#include <charconv>
#include <iostream>
#include <sstream>

namespace handfast::cli {
namespace {

// Any text here keeps CLI11 from listing, in --help, all that an option needs or excludes.
constexpr const char* kNoWord = " ";

// Splits "--port N" into its name and the word for its value.
std::pair<std::string, std::string> split_usage(const std::string& usage) {
  const auto space = usage.find(' ');
  if (space == std::string::npos) return {usage, ""};
  return {usage.substr(0, space), usage.substr(space + 1)};
}

// Always decimal: CLI11 itself would read "010" as eight.
template <typename T>
std::optional<T> read_number(const std::string& text, T low, T high) {
  const std::string digits = CLI::detail::trim_copy(text);
  const char* const end = digits.data() + digits.size();
  T number{};
  const auto [stop, problem] = std::from_chars(digits.data(), end, number);
  const bool in_range = number >= low && number <= high;  // false for NaN
  if (problem != std::errc{} || stop != end || !in_range) return std::nullopt;
  return number;
}

}  // namespace

int report(std::string_view program, const Error& error) {
  // The message may quote a file or a stranger, who must not add lines or steer the terminal.
  std::string line = error.message;
  std::ranges::replace_if(
      line, [](unsigned char letter) { return std::iscntrl(letter) != 0; }, ' ');
  std::cerr << std::string{program} + ": " + line + "\n";
  return kFailure;
}

Option& Option::required() {
  option_->required();
  return *this;
}

Option& Option::needs(Option other) {
  option_->needs(other.option_);
  return *this;
}

Option& Option::excludes(Option other) {
  option_->excludes(other.option_);
  return *this;
}

std::string Option::name() const { return option_->get_name(); }

bool Option::given() const { return option_->count() > 0; }

Option Command::flag(const std::string& name, bool& value, const std::string& help) {
  return Option{app_->add_flag(name, value, help)->option_text(kNoWord)};
}

Option Command::texts(const std::string& usage, std::vector<std::string>& values,
                      const std::string& help) {
  const auto [name, word] = split_usage(usage);
  return Option{app_->add_option(name, values, help)->option_text(word + "...")};
}

Option Command::custom(const std::string& usage, const std::string& help, const std::string& preset,
                       Reader read) {
  const auto [name, word] = split_usage(usage);
  const auto take = [label = name, reader = std::move(read)](const std::string& text) {
    if (const auto done = reader(text); !done) {
      throw CLI::ValidationError{label, done.error().message};
    }
  };
  const std::string described = preset.empty() ? help : help + " (default: " + preset + ")";
  CLI::Option* option = app_->add_option_function<std::string>(name, take, described);
  return Option{option->type_name(word)->option_text(word.empty() ? kNoWord : word)};
}

void Command::exclusive(std::initializer_list<Option> options) {
  for (const auto* first = options.begin(); first != options.end(); ++first) {
    for (const auto* second = first + 1; second != options.end(); ++second) {
      Option{*first}.excludes(*second);
    }
  }
}

Command Command::subcommand(const std::string& name, const std::string& help) {
  app_->require_subcommand(1);
  return Command{app_->add_subcommand(name, help)};
}

bool Command::given() const { return app_->parsed(); }

Result<std::int64_t> Command::read_integer(const std::string& text, std::int64_t low,
                                           std::int64_t high) {
  if (const auto number = read_number(text, low, high)) return *number;
  return fail("'" + text + "' is not a whole number from " + shown(low) + " to " + shown(high));
}

Result<double> Command::read_real(const std::string& text, double low, double high) {
  if (const auto number = read_number(text, low, high)) return *number;
  return fail("'" + text + "' is not a number from " + shown(low) + " to " + shown(high));
}

bool Command::same_word(std::string_view a, std::string_view b) {
  return std::ranges::equal(
      a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

std::string Command::shown(double value) {
  std::ostringstream text;
  text.precision(12);
  text << value;
  return text.str();
}

CommandLine::CommandLine(const std::string& program, const std::string& summary)
    : CommandLine{std::make_unique<CLI::App>(summary, program)} {
  root_->set_help_flag("-h,--help", "Print this help");
  root_->set_version_flag("--version", program + " " HANDFAST_VERSION, "Print the version");
}

CommandLine::CommandLine(std::unique_ptr<CLI::App> root)
    : Command{root.get()}, root_{std::move(root)} {}

CommandLine::~CommandLine() = default;

std::optional<int> CommandLine::parse(int argc, const char* const* argv) {
  try {
    root_->parse(argc, argv);
    return std::nullopt;
  } catch (const CLI::Success& request) {
    return root_->exit(request);
  } catch (const CLI::ParseError& mistake) {
    // A misspelt word is the cause of whatever CLI11 then finds missing.
    const auto strays = root_->remaining(true);
    return refuse(strays.empty() ? mistake.what() : "unknown argument '" + strays.front() + "'");
  }
}

int CommandLine::refuse(const std::string& why) const {
  report(root_->get_name(), Error{why + " (see --help)"});
  return kBadUsage;
}

}  // namespace handfast::cli
