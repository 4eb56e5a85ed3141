#include "common/authoring/tiled/document.hpp"

#include <algorithm>
#include <cstddef>
#include <system_error>
#include <utility>

#include "common/authoring/text.hpp"
#include "common/authoring/tiled/cells.hpp"
#include "common/authoring/tiled/disk.hpp"
#include "common/authoring/tiled/element.hpp"
#include "common/authoring/tiled/in_memory.hpp"
#include "common/authoring/tiled/map.hpp"
#include "common/authoring/tiled/order.hpp"
#include "common/os/files.hpp"

namespace handfast::tiled {
namespace {

namespace fs = std::filesystem;
using Kind = Node::Kind;

void check_cells(const Element& owner, CellReader& reader) {
  for (const Element& child : owner.children) {
    if (child.tag == "layer") reader.read_chunks(child);
    if (child.tag == "group") check_cells(child, reader);
  }
}

// Throws a Fault. The reader's own parse comes first, so the two agree on what is broken.
void check_soundness(std::string_view text) {
  const Element root = parse_document(text);
  if (root.tag != "map" && root.tag != "tileset" && root.tag != "template") {
    throw Fault{0, "it is not a Tiled map, tileset or template"};
  }
  if (root.tag != "map") return;
  CellReader reader{root};
  check_cells(root, reader);
}

}  // namespace

Kind CustomProperty::json_kind() const {
  const bool is_bare = type == "int" || type == "float" || type == "bool" || type == "object";
  return is_bare ? Kind::Literal : Kind::String;
}

Result<Document> Document::open(const fs::path& file) {
  auto text = read_exactly(file);
  if (!text) return fail(text.error());
  auto document = parse(*text, file);
  if (document) document->on_disk_ = std::move(*text);
  return document;
}

Result<Document> Document::parse(std::string_view text, fs::path file) {
  text = without_byte_order_mark(text);
  Document document;
  document.file_ = std::move(file);
  try {
    check_soundness(text);
    document.syntax_ = is_json(text) ? Syntax::Json : Syntax::Xml;
    document.top_ = is_json(text) ? parse_json_nodes(text) : parse_xml_nodes(text);
  } catch (const Fault& fault) {
    return fail(location(document.file_, fault.line()) + ": " + fault.what());
  }
  return document;
}

Node& Document::root() {
  if (syntax_ == Syntax::Json) return top_;
  return *std::ranges::find(top_.children, Kind::Element, &Node::kind);
}

const Node& Document::root() const {
  if (syntax_ == Syntax::Json) return top_;
  return *std::ranges::find(top_.children, Kind::Element, &Node::kind);
}

void Document::set_property(Node& owner, const CustomProperty& property) const {
  tiled::set_property(owner, syntax_, property);
}

void set_property(Node& owner, Syntax syntax, const CustomProperty& property) {
  const bool in_json = syntax == Syntax::Json;
  const Kind kind = property.json_kind();
  if (owner.find("properties") == nullptr) {
    // Tiled writes them before an object's shape and a layer's content.
    owner.children.insert(owner.children.begin(),
                          {in_json ? Kind::List : Kind::Element, "properties"});
  }
  Node& all = *owner.find("properties");
  if (in_json && all.kind == Kind::Element) {  // as before Tiled 1.2
    all.set(property.name, property.value, kind);
    if (owner.find("propertytypes") == nullptr) owner.add("propertytypes");
    owner.find("propertytypes")->set(property.name, property.type);
    return;
  }
  std::erase_if(all.children, [&](const Node& old) { return old.value("name") == property.name; });
  Node& entry = all.add(in_json ? "" : "property");
  entry.set("name", property.name);
  if (in_json || property.type != "string") entry.set("type", property.type);
  if (!property.enum_name.empty()) entry.set("propertytype", property.enum_name);
  entry.set("value", property.value, kind);
}

std::string Document::text() const {
  Node ordered = top_;
  put_in_order(ordered, syntax_);
  return syntax_ == Syntax::Json ? json_text(ordered) : xml_text(ordered);
}

Result<> Document::save() {
  std::string written = text();
  bool has_changed = false;
  if (std::error_code ignored; fs::exists(file_, ignored)) {
    const auto now = read_exactly(file_);
    has_changed = !now || on_disk_ != *now;
    if (!has_changed && on_disk_ == written) return {};
  }
  return check_writable(file_, written, has_changed)
      .and_then([&] { return os::write_text(file_, written); })
      .map([&] { on_disk_ = std::move(written); });
}

bool is_foreign_json(std::string_view text) {
  // Going by words lets a broken map be reported, and another tool's broken file be passed over.
  return text.find("\"tilewidth\"") == std::string_view::npos &&
         (text.find("\"template\"") == std::string_view::npos ||
          text.find("\"object\"") == std::string_view::npos);
}

}  // namespace handfast::tiled
