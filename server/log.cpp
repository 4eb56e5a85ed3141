#include "server/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "common/net/text.hpp"

namespace handfast {

Log Log::to_stderr() {
  Log log;
  log.logger_ =
      std::make_shared<spdlog::logger>("server", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  log.logger_->set_pattern("%Y-%m-%d %H:%M:%S.%e %l: %v");
  return log;
}

void Log::info(const std::string& line) const {
  if (logger_) logger_->log(spdlog::level::info, spdlog::string_view_t{printable(line)});
}

void Log::warn(const std::string& line) const {
  if (logger_) logger_->log(spdlog::level::warn, spdlog::string_view_t{printable(line)});
}

std::function<void(const std::string&)> Log::warner() const {
  return [log = *this](const std::string& line) { log.warn(line); };
}

}  // namespace handfast
