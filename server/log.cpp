#include "server/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "common/net/text.hpp"

namespace handfast {

Log Log::to_stderr(Format format) {
  Log log;
  log.format_ = format;
  log.logger_ =
      std::make_shared<spdlog::logger>("server", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  if (format == Format::Json) {
    log.logger_->set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":"%v"})",
                             spdlog::pattern_time_type::utc);
  } else {
    log.logger_->set_pattern("%Y-%m-%d %H:%M:%S.%e %l: %v");
  }
  return log;
}

void Log::info(const std::string& line) const {
  if (logger_) logger_->log(spdlog::level::info, spdlog::string_view_t{made_safe(line)});
}

void Log::warn(const std::string& line) const {
  if (logger_) logger_->log(spdlog::level::warn, spdlog::string_view_t{made_safe(line)});
}

void Log::error(const std::string& line) const {
  if (logger_) logger_->log(spdlog::level::err, spdlog::string_view_t{made_safe(line)});
}

std::function<void(const std::string&)> Log::warner() const {
  return [log = *this](const std::string& line) { log.warn(line); };
}

std::string Log::made_safe(const std::string& line) const {
  std::string safe;
  for (const char letter : printable(line)) {
    // Of printable text, JSON escapes only these two.
    if (format_ == Format::Json && (letter == '"' || letter == '\\')) safe += '\\';
    safe += letter;
  }
  return safe;
}

}  // namespace handfast
