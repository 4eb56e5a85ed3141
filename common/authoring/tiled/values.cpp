#include "common/authoring/tiled/values.hpp"

#include <set>

#include "common/authoring/text.hpp"

namespace handfast::tiled {
namespace {

namespace fs = std::filesystem;
using authoring::name_key;
using authoring::quote;

std::string colour_text(std::string_view written) {
  constexpr std::size_t kDigitsWithoutAlpha = 6;
  std::string digits = name_key(written);
  std::erase(digits, '#');
  if (digits.empty()) return {};
  return (digits.size() == kDigitsWithoutAlpha ? "#ff" : "#") + digits;
}

std::string file_text(const std::string& written, const fs::path& file, const fs::path& map_file) {
  if (written.empty()) return {};
  std::error_code ignored;
  const fs::path folder = fs::absolute(map_file, ignored).lexically_normal().parent_path();
  const fs::path target = resolve_path(fs::absolute(file, ignored), written);
  return target.lexically_relative(folder).generic_string();
}

Value read_value(const Element& element, const fs::path& file, const fs::path& map_file) {
  Value value{.name = element.string("name"),
              .text = element.has("value") ? element.string("value") : element.text};
  const std::string type = name_key(element.string("type"));
  const auto require = [&](ValueType wanted, bool readable, const char* what) {
    value.type = wanted;
    if (value.text.empty()) {
      value.text = "0";
    } else if (!readable) {
      throw Fault{element.line, "the property " + quote(value.name) + " is " + quote(value.text) +
                                    ", which is not " + what};
    }
  };
  if (type == "int" || type == "float") {
    require(ValueType::Number, authoring::parse_number(value.text).has_value(), "a number");
  } else if (type == "object") {
    require(ValueType::Reference, authoring::parse_number(value.text).has_value(), "an object id");
  } else if (type == "bool") {
    require(ValueType::Flag, authoring::parse_flag(value.text).has_value(), "true or false");
  } else if (type == "color") {
    value.text = colour_text(value.text);
  } else if (type == "file") {
    value.text = file_text(value.text, file, map_file);
  } else if (type == "class") {
    value = {value.name, ValueType::Class, {}, read_properties(element, file, map_file)};
  } else if (type == "list") {
    value = {value.name, ValueType::List};
    for (const Element& item : element.children) {
      if (item.tag == "item") value.members.push_back(read_value(item, file, map_file));
    }
  }
  return value;
}

}  // namespace

std::vector<Value> read_properties(const Element& owner, const fs::path& file,
                                   const fs::path& map_file) {
  std::vector<Value> values;
  for (const Element& group : owner.children) {
    if (group.tag != "properties") continue;
    for (const Element& element : group.children) {
      if (element.tag == "property") values.push_back(read_value(element, file, map_file));
    }
  }
  return values;
}

std::vector<Value> overlaid(std::vector<Value> inherited, std::vector<Value> own) {
  std::set<std::string> replaced;
  for (const Value& value : own) replaced.insert(value.name);
  std::erase_if(inherited, [&](const Value& value) { return replaced.contains(value.name); });
  for (Value& value : own) inherited.push_back(std::move(value));
  return inherited;
}

std::size_t bytes_in(const std::vector<Value>& values) {
  std::size_t bytes = 0;
  for (const Value& value : values) {
    bytes += sizeof(Value) + value.name.size() + value.text.size() + bytes_in(value.members);
  }
  return bytes;
}

}  // namespace handfast::tiled
