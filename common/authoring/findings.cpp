#include "common/authoring/findings.hpp"

#include <algorithm>

#include "common/authoring/text.hpp"

namespace handfast::authoring {
namespace {

std::string one_line(std::string text) {
  const auto is_control = [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; };
  std::ranges::replace_if(text, is_control, '?');
  return text;
}

}  // namespace

std::string Source::text() const {
  return tiled::location(file, line) + (subject.empty() ? "" : ": " + subject);
}

Source source_of(const tiled::Map& map, const tiled::Object& object) {
  const std::string name = object.name.empty() ? "" : " " + quote(object.name);
  return {map.file.string(), object.line, "object " + std::to_string(object.id) + name, object.id};
}

Source source_of(const tiled::Map& map, const tiled::Layer& layer) {
  return {map.file.string(), layer.line, "layer " + quote(layer.name)};
}

void Findings::fault(const std::string& line) {
  if (told_.insert(line).second) faults_.push_back(one_line(line));
}

void Findings::fault(const Source& source, const std::string& cause) {
  const std::string line = source.text() + ": " + cause;
  sources_.emplace(one_line(line), source);
  fault(line);
}

void Findings::warn(const std::string& line) {
  if (told_.insert(line).second) warnings_.push_back(one_line(line));
}

void Findings::warn(const Source& source, const std::string& cause) {
  if (!told_.insert(source.file + cause).second) return;
  const std::string line = source.text() + ": " + cause;
  sources_.emplace(one_line(line), source);
  warn(line);
}

void Findings::add(const Findings& others) {
  for (const std::string& line : others.faults_) fault(line);
  for (const std::string& line : others.warnings_) warn(line);
  sources_.insert(others.sources_.begin(), others.sources_.end());
}

const Source* Findings::source_of_line(const std::string& line) const {
  const auto found = sources_.find(line);
  return found == sources_.end() ? nullptr : &found->second;
}

}  // namespace handfast::authoring
