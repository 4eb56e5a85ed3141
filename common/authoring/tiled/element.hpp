#pragma once

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// Tiled's XML and JSON files say the same things. Both are parsed to one tree, in the shape of the
// XML, so that their meaning is read in one place.

namespace handfast::tiled {

// Unwinds the reader's recursion. It never leaves read_map() or a Document.
class Fault : public std::runtime_error {
 public:
  // Line 0 is unknown.
  Fault(int line, const std::string& cause) : std::runtime_error{cause}, line_{line} {}

  [[nodiscard]] int line() const { return line_; }

 private:
  int line_;
};

// A fault past which the reader does not look for more.
class PastLimit : public Fault {
 public:
  using Fault::Fault;
};

// The typed getters throw a Fault if the attribute is there but is not of that type.
struct Element {
  std::string tag;
  int line = 0;
  std::map<std::string, std::string, std::less<>> attributes;
  std::string text;
  std::vector<Element> children;

  [[nodiscard]] bool has(std::string_view name) const { return attributes.contains(name); }
  // Empty if it is absent.
  [[nodiscard]] std::string string(std::string_view name) const;
  [[nodiscard]] double number(std::string_view name, double fallback = 0) const;
  [[nodiscard]] bool flag(std::string_view name, bool fallback = false) const;
  // 0 if it is absent.
  [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t least,
                                     std::int64_t most) const;
  // In cells, from `least` to kMaxTileCoordinate.
  [[nodiscard]] int coordinate(std::string_view name, int least) const;
  [[nodiscard]] const Element* child(std::string_view child_tag) const;
};

// Both throw a Fault. A layer's cells always come back as text: CSV, unless it says base64.
Element parse_xml(std::string_view text);
Element parse_json(std::string_view text);

// Chooses by the content, whatever the file is called.
bool is_json(std::string_view text);
Element parse_document(std::string_view text);

}  // namespace handfast::tiled
