#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "common/authoring/tiled/map.hpp"

namespace handfast::authoring {

// A place in a designer's files.
struct Source {
  std::string file;
  int line = 0;             // 0 if it is unknown
  std::string subject;      // such as "object 7 'gate'"
  std::int64_t object = 0;  // its id, if the subject is one

  [[nodiscard]] std::string text() const;
};

Source source_of(const tiled::Map& map, const tiled::Object& object);
Source source_of(const tiled::Map& map, const tiled::Layer& layer);

// What is wrong with a world, one line each, in the order found. Compiling goes on past a fault,
// so that a designer sees them all at once.
class Findings {
 public:
  void fault(const std::string& line);
  void fault(const Source& source, const std::string& cause);
  void warn(const std::string& line);
  // Each cause is told once a file.
  void warn(const Source& source, const std::string& cause);

  void add(const Findings& others);

  [[nodiscard]] const std::vector<std::string>& faults() const { return faults_; }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
  // What one of those lines is about. Null if it was told without a source.
  [[nodiscard]] const Source* source_of_line(const std::string& line) const;

 private:
  std::vector<std::string> faults_;
  std::vector<std::string> warnings_;
  std::set<std::string> told_;
  std::map<std::string, Source> sources_;
};

}  // namespace handfast::authoring
