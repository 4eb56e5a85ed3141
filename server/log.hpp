#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

namespace spdlog {
class logger;
}  // namespace spdlog

namespace handfast {

// Where a server tells its host what happens, from any thread. By default it says nothing. Whatever
// is in a line, it stays one line of printable text, and it is written at once.
class Log {
 public:
  enum class Format : std::uint8_t { Text, Json };

  [[nodiscard]] static Log to_stderr(Format format = Format::Text);

  void info(const std::string& line) const;
  void warn(const std::string& line) const;
  void error(const std::string& line) const;
  [[nodiscard]] std::function<void(const std::string&)> warner() const;

 private:
  [[nodiscard]] std::string made_safe(const std::string& line) const;

  std::shared_ptr<spdlog::logger> logger_;
  Format format_ = Format::Text;
};

}  // namespace handfast
