#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "common/authoring/tiled/node.hpp"
#include "common/base/result.hpp"

namespace handfast::tiled {

// A custom property with a plain value, as Tiled types it.
struct CustomProperty {
  std::string_view name;
  std::string_view type;  // such as "string", "int" or "file"
  std::string value;
  std::string_view enum_name;  // for a drop-down

  [[nodiscard]] Node::Kind json_kind() const;
};

// An earlier value of that name is replaced.
void set_property(Node& owner, Syntax syntax, const CustomProperty& property);

// One map, tileset or template, to change and write back in the syntax that it came in. It keeps
// all that it does not understand. It is a value: a copy is a point to undo to.
class Document {
 public:
  // Both refuse a broken file, and one past the reader's limits. No other file is opened.
  [[nodiscard]] static Result<Document> open(const std::filesystem::path& file);
  // `file` is where it will be saved.
  [[nodiscard]] static Result<Document> parse(std::string_view text, std::filesystem::path file);

  [[nodiscard]] Syntax syntax() const { return syntax_; }
  // The map, the tileset or the template.
  [[nodiscard]] Node& root();
  [[nodiscard]] const Node& root() const;
  // `owner` is a node of this document. An earlier value of that name is replaced.
  void set_property(Node& owner, const CustomProperty& property) const;

  // In a stable order and layout. Parsing it and writing it again gives the same bytes.
  [[nodiscard]] std::string text() const;
  // Whether the file, when last read or written, held exactly text().
  [[nodiscard]] bool is_saved() const { return on_disk_ == text(); }
  // Atomic. It refuses a read-only file, and one that someone else has changed since.
  [[nodiscard]] Result<> save();

 private:
  Document() = default;

  std::filesystem::path file_;
  Syntax syntax_ = Syntax::Xml;
  Node top_;
  std::optional<std::string> on_disk_;
};

// Whether JSON is something that Tiled did not write, such as a folder of maps may also hold.
bool is_foreign_json(std::string_view text);

}  // namespace handfast::tiled
