#pragma once

#include <functional>
#include <memory>
#include <string>

namespace spdlog {
class logger;
}  // namespace spdlog

namespace handfast {

// Where a server tells its host what happens. By default it says nothing. Whatever is in
// a line, it stays one line of printable text.
class Log {
 public:
  [[nodiscard]] static Log to_stderr();

  void info(const std::string& line) const;
  void warn(const std::string& line) const;
  [[nodiscard]] std::function<void(const std::string&)> warner() const;

 private:
  std::shared_ptr<spdlog::logger> logger_;
};

}  // namespace handfast
