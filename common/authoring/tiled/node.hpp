#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// A file as it is written, with nothing left out and nothing understood. XML and JSON share one
// tree: an element is an object, and an attribute is a member that holds a string.

namespace handfast::tiled {

enum class Syntax : std::uint8_t { Xml, Json };

struct Node {
  enum class Kind : std::uint8_t {
    Element,
    String,
    // Only in JSON.
    Literal,  // a number as it was written, true, false or null
    List,
    Cells,  // a layer's list of numbers, kept as one text with commas
    // Only in XML.
    Text,
    CData,
    Markup,  // a comment, a processing instruction or a doctype, with its brackets
  };

  Kind kind = Kind::Element;
  std::string name;  // empty for an item of a list
  std::string text;
  std::vector<Node> children;
  int line = 0;  // of an object, in the JSON that it was parsed from

  [[nodiscard]] bool is_value() const { return kind == Kind::String || kind == Kind::Literal; }

  // The last child of that name, or null.
  [[nodiscard]] const Node* find(std::string_view child_name) const;
  [[nodiscard]] Node* find(std::string_view child_name);

  // An attribute or a plain member. It is empty if it is absent.
  [[nodiscard]] std::string_view value(std::string_view value_name) const;
  void set(std::string_view value_name, std::string_view value_text, Kind as = Kind::String);
  void set(std::string_view value_name, double number);

  // Returns the new last child. Like any change to `children`, it may move the others.
  Node& add(std::string_view child_name, Kind as = Kind::Element);
};

// The parsers throw a Fault. For XML, the result has no name, and holds the root element among
// whatever stands before and after it.
Node parse_xml_nodes(std::string_view text);
Node parse_json_nodes(std::string_view text);

// As Tiled lays files out, with a row of cells to a line.
std::string xml_text(const Node& top);
std::string json_text(const Node& root);

// Numbers with commas, as lines of `width` that each begin with `indent`.
std::string rows_of_cells(std::string_view cells, std::string_view width, std::string_view indent);

}  // namespace handfast::tiled
