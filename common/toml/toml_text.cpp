#include "common/toml/toml_text.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

#include "common/base/utf8.hpp"
#include "common/net/text.hpp"

namespace handfast {
namespace {

auto fault(std::size_t line, std::string_view why) {
  return fail("line " + std::to_string(line) + ": " + printable(why));
}

Result<toml::table> parse(std::string_view text) {
  std::size_t line = 1;
  std::size_t length = 0;
  for (const char byte : text) {
    line += byte == '\n' ? 1 : 0;
    length = byte == '\n' ? 0 : length + 1;
    if (length > kMaxTomlLineBytes) {
      return fault(line, "it is longer than " + std::to_string(kMaxTomlLineBytes) + " bytes");
    }
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    return fault(error.source().begin.line, error.description());
  }
}

TomlValue value_of(const toml::node& node) {
  if (const auto* flag = node.as_boolean()) return flag->get();
  if (const auto* text = node.as_string()) return text->get();
  // toml++ would cast it to an integer before it looked at its size.
  const auto* real = node.as_floating_point();
  if (real != nullptr && !(std::abs(real->get()) < 0x1p63)) return {};
  if (const auto number = node.value<std::int64_t>()) return *number;
  const toml::array* array = node.as_array();
  if (array == nullptr) return {};
  std::vector<std::string> texts;
  for (const toml::node& element : *array) {
    if (!element.is_string()) return {};
    texts.push_back(element.as_string()->get());
  }
  return texts;
}

void put(toml::table& table, const std::string& key, const TomlValue& value) {
  if (const auto* flag = std::get_if<bool>(&value)) table.insert_or_assign(key, *flag);
  if (const auto* number = std::get_if<std::int64_t>(&value)) table.insert_or_assign(key, *number);
  if (const auto* text = std::get_if<std::string>(&value)) table.insert_or_assign(key, *text);
  if (const auto* texts = std::get_if<std::vector<std::string>>(&value)) {
    toml::array array;
    for (const std::string& text : *texts) array.push_back(text);
    table.insert_or_assign(key, std::move(array));
  }
}

std::string text_of(const toml::node& node) {
  std::ostringstream text;
  text << toml::toml_formatter{node, toml::format_flags::allow_unicode_strings};
  return text.str();
}

std::string text_of(const TomlEntry& entry) {
  toml::table holder;
  put(holder, entry.key, entry.value);
  return text_of(*holder.get(entry.key));
}

// As the table spells it, if it has it.
std::string spelling_in(const toml::table& table, const std::string& key) {
  for (const auto& entry : table) {
    if (folded(entry.first.str()) == key) return std::string{entry.first.str()};
  }
  return key;
}

// Lines and columns count from 1, and columns count letters.
std::size_t offset_of(const std::string& text, toml::source_position position) {
  std::size_t at = 0;
  for (std::size_t line = 1; line < position.line && at < text.size(); ++at) {
    if (text[at] == '\n') ++line;
  }
  for (std::size_t column = 1; column < position.column && at < text.size(); ++column) {
    for (++at; at < text.size() && continues_letter(text[at]);) ++at;
  }
  return at;
}

// Makes the change where a person would. It may guess wrong, so its result must be checked.
std::string spliced(std::string text, const toml::table* table, const TomlEntry& change) {
  const std::string line_end = text.find("\r\n") != std::string::npos ? "\r\n" : "\n";
  const std::string line = change.key + " = " + text_of(change) + line_end;
  if (!text.empty() && !text.ends_with('\n')) text += line_end;
  if (table == nullptr) return text + line_end + "[" + change.table + "]" + line_end + line;
  if (const toml::node* old = table->get(spelling_in(*table, change.key))) {
    const std::size_t begin = offset_of(text, old->source().begin);
    return text.replace(begin, offset_of(text, old->source().end) - begin, text_of(change));
  }
  if (change.table.empty()) return line + text;
  return text.insert(offset_of(text, {table->source().begin.line + 1, 1}), line);
}

Result<std::string> edited(const std::string& text, const TomlEntry& change) {
  auto root = parse(text);
  if (!root) return fail(root.error());
  const std::string name = spelling_in(*root, change.table);
  toml::node* holder = change.table.empty() ? &*root : root->get(name);
  if (holder != nullptr && !holder->is_table()) {
    return fault(holder->source().begin.line, "'" + name + "' is not a table");
  }
  std::string attempt = spliced(text, holder != nullptr ? holder->as_table() : nullptr, change);

  if (holder == nullptr) holder = &root->insert(name, toml::table{}).first->second;
  put(*holder->as_table(), spelling_in(*holder->as_table(), change.key), change.value);
  const auto check = parse(attempt);
  if (check && *check == *root) return attempt;
  return text_of(*root) + "\n";
}

}  // namespace

Result<std::vector<TomlEntry>> read_toml(std::string_view text) {
  const auto root = parse(text);
  if (!root) return fail(root.error());
  std::vector<TomlEntry> entries;
  const auto add = [&](std::string_view table, std::string_view key, const toml::node& node) {
    entries.push_back({folded(table), folded(key), value_of(node), node.source().begin.line});
  };
  for (const auto& outer : *root) {
    if (const toml::table* table = outer.second.as_table()) {
      for (const auto& inner : *table) add(outer.first.str(), inner.first.str(), inner.second);
    } else {
      add("", outer.first.str(), outer.second);
    }
  }
  std::ranges::stable_sort(entries, {}, &TomlEntry::line);
  return entries;
}

std::string write_toml(std::span<const TomlEntry> entries) {
  std::string text;
  std::string table;
  for (const TomlEntry& entry : entries) {
    if (std::exchange(table, entry.table) != entry.table) text += "\n[" + table + "]\n";
    text += entry.key + " = " + text_of(entry) + "\n";
  }
  return text;
}

Result<std::string> edit_toml(std::string text, std::span<const TomlEntry> changes) {
  for (const TomlEntry& change : changes) {
    auto next = edited(text, change);
    if (!next) return next;
    text = std::move(*next);
  }
  return text;
}

}  // namespace handfast
