#include "tests/support/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>

#include "common/os/clock.hpp"
#include "common/os/files.hpp"

namespace handfast::test {
namespace {

constexpr Micros kPollInterval = 10'000;
constexpr std::size_t kMaxOutputBytes = std::size_t{256} << 20U;
constexpr int kCannotRun = 127;
constexpr int kSignalled = 128;

std::vector<std::string> merged_environment(Environment chosen, const Scratch& scratch) {
  chosen.merge(user_in(scratch.path()));
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    // A developer's own server settings could point a test at their real saves.
    if (text.starts_with("HANDFAST_SERVER_")) continue;
    const auto equals = text.find('=');
    chosen.try_emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  std::vector<std::string> entries;
  for (const auto& [name, value] : chosen) {
    if (!value.empty()) entries.push_back(std::string{name}.append("=").append(value));
  }
  return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

void redirect(int stream, const char* path, int flags) {
  const int file = ::open(path, flags, 0600);
  if (file == stream) return;
  ::dup2(file, stream);
  ::close(file);
}

}  // namespace

Environment user_in(const std::filesystem::path& home) {
  return {{"XDG_DATA_HOME", home / "data"},
          {"XDG_CONFIG_HOME", home / "config"},
          {"XDG_CACHE_HOME", home / "cache"},
          {"XDG_STATE_HOME", home / "state"}};
}

Process::Process(const std::filesystem::path& program, const std::vector<std::string>& arguments,
                 const Environment& environment) {
  std::vector<std::string> words{program.string()};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<std::string> entries = merged_environment(environment, scratch_);
  const std::vector<char*> argv = pointers_to(words);
  const std::vector<char*> envp = pointers_to(entries);
  // Files, unlike pipes, never fill up and stall a child that nobody is reading.
  const std::string out = scratch_ / "stdout";
  const std::string err = scratch_ / "stderr";

  const pid_t parent = ::getpid();
  id_ = ::fork();
  if (id_ < 0) throw std::system_error{errno, std::generic_category(), "fork"};
  if (id_ > 0) return;

  ::prctl(PR_SET_PDEATHSIG, SIGKILL);  // a test that crashes leaves nothing running
  if (::getppid() != parent) ::_exit(kCannotRun);
  redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
  redirect(STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT);
  redirect(STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT);
  ::execvpe(argv[0], argv.data(), envp.data());
  ::_exit(kCannotRun);
}

Process::~Process() {
  if (!is_running()) return;
  ::kill(id_, SIGKILL);
  ::waitpid(id_, nullptr, 0);
}

std::optional<std::string> Process::wait_for_line(std::string_view text, Micros timeout) {
  return wait_for_line(
      [text](const std::string& line) { return line.find(text) != std::string::npos; }, timeout);
}

std::optional<std::string> Process::wait_for_line(
    const std::function<bool(const std::string&)>& wanted, Micros timeout) {
  std::string line;
  const auto find = [&] {
    const std::string text = output();
    for (auto end = text.find('\n', output_passed_); end != std::string::npos;
         end = text.find('\n', output_passed_)) {
      line = text.substr(output_passed_, end - output_passed_);
      output_passed_ = end + 1;
      if (wanted(line)) return true;
    }
    return false;
  };
  if (!wait_until(find, timeout)) return std::nullopt;
  return line;
}

bool Process::wait_for_error(std::string_view text, Micros timeout) {
  return wait_until([&] { return errors().find(text) != std::string::npos; }, timeout);
}

std::optional<int> Process::wait_for_exit(Micros timeout) {
  wait_until([this] { return !is_running(); }, timeout);
  return status_;
}

void Process::signal(int number) {
  if (is_running()) ::kill(id_, number);
}

bool Process::is_running() {
  int status = 0;
  if (!status_ && ::waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : kSignalled + WTERMSIG(status);
  }
  return !status_;
}

std::string Process::output() const {
  return os::read_text(scratch_ / "stdout", kMaxOutputBytes).value_or("");
}

std::string Process::errors() const {
  return os::read_text(scratch_ / "stderr", kMaxOutputBytes).value_or("");
}

bool Process::wait_until(const std::function<bool()>& condition, Micros timeout) {
  const Micros deadline = os::now() + timeout;
  while (true) {
    // Asked first, so that the last words of a process are still read.
    const bool last_chance = !is_running() || os::now() >= deadline;
    if (condition()) return true;
    if (last_chance) return false;
    os::sleep_for(kPollInterval);
  }
}

Outcome run(const std::filesystem::path& program, const std::vector<std::string>& arguments,
            const Environment& environment) {
  Process process{program, arguments, environment};
  const int status = process.wait_for_exit().value_or(-1);
  return {status, process.output(), process.errors()};
}

}  // namespace handfast::test
