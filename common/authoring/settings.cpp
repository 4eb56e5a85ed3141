#include "common/authoring/settings.hpp"

#include <algorithm>
#include <cmath>

#include "common/authoring/text.hpp"

namespace handfast::authoring {
namespace {

double stored_per_unit(PropertyType type) {
  if (type == PropertyType::Number || type == PropertyType::Numbers) return Fixed::kOne;
  return type == PropertyType::Seconds ? kTicksPerSecond : 1;
}

Result<std::int32_t> read_number(const PropertySpec& property, std::string_view text) {
  const bool whole = property.type == PropertyType::Whole || property.type == PropertyType::Choice;
  if (const auto number = parse_number(text);
      number && (!whole || *number == std::floor(*number))) {
    const double stored = std::round(*number * stored_per_unit(property.type));
    if (stored >= property.least && stored <= property.most) {
      return static_cast<std::int32_t>(stored);
    }
  }
  return fail(std::string{whole ? "a whole number" : "a number"} + " from " +
              number_text(shown_number(property, property.least)) + " to " +
              number_text(shown_number(property, property.most)));
}

// Tiled stores an enum as its name or as its index.
Result<std::int32_t> read_choice(const PropertySpec& property, std::string_view text) {
  std::string listed;
  for (std::size_t index = 0; index < property.choices.size(); ++index) {
    if (name_key(property.choices[index]) == name_key(text)) return static_cast<int>(index);
    listed.append(index == 0 ? "one of " : ", ").append(property.choices[index]);
  }
  if (auto index = read_number(property, text)) return index;
  return fail(listed);
}

// The error says what the text should have been.
Result<std::int32_t> read_stored(const PropertySpec& property, std::string_view text) {
  if (property.type == PropertyType::Choice) return read_choice(property, text);
  if (property.type != PropertyType::Flag) return read_number(property, text);
  if (const auto flag = parse_flag(text)) return *flag ? 1 : 0;
  return fail("true or false");
}

Result<> apply_numbers(Object& object, const PropertySpec& property, std::string_view text) {
  std::vector<Fixed> numbers;
  for (const std::string_view word : split(text, ",;: \t\n")) {
    const auto stored = read_number(property, word);
    if (!stored) {
      return fail(quote(property.name) + " holds " + quote(word) + ", which must be " +
                  stored.error().message);
    }
    numbers.push_back(Fixed::from_raw(*stored));
  }
  object.set_numbers(property.key, std::move(numbers));
  return {};
}

}  // namespace

const PropertySpec* find_property(ObjectClass kind, std::string_view name) {
  const std::string key = name_key(name);
  for (const PropertySpec& property : spec_of(kind).properties) {
    if (name_key(property.name) == key) return &property;
  }
  return nullptr;
}

Result<> apply_value(Object& object, const PropertySpec& property, const tiled::Value& value,
                     const NamesById& names) {
  if (property.type == PropertyType::Wires) {
    const auto sources = names_in(value, names);
    if (!sources) return fail(sources.error());
    std::erase_if(object.wires, [&](const Wire& wire) { return wire.port == property.key; });
    for (const std::string& source : *sources) object.wires.push_back({property.key, source});
    return {};
  }
  if (property.type == PropertyType::Text || property.type == PropertyType::File) {
    object.set_text(property.key, std::string{trimmed(value.text)});
    return {};
  }
  if (property.type == PropertyType::Numbers) return apply_numbers(object, property, value.text);
  if (value.type == tiled::ValueType::Text && trimmed(value.text).empty()) return {};
  const auto stored = read_stored(property, value.text);
  if (!stored) {
    return fail(quote(property.name) + " is " + quote(value.text) + ", and must be " +
                stored.error().message);
  }
  object.set(property.key, *stored);
  return {};
}

std::optional<ObjectClass> find_class(std::string_view name) {
  const std::string key = name_key(name);
  if (key == kSolidClass) return ObjectClass::Blocker;
  for (const ClassSpec& spec : object_classes()) {
    if (name_key(spec.name) == key) return spec.kind;
  }
  return std::nullopt;
}

void warn_of_unknown_class(std::string_view name, const Source& source, Findings& findings) {
  std::vector<std::string_view> known{kSolidClass};
  for (const ClassSpec& spec : object_classes()) known.push_back(spec.name);
  findings.warn(source, "the class " + quote(name) + " is unknown" + nearest_hint(name, known));
}

const tiled::Value* find_value(std::span<const tiled::Value> values, std::string_view name) {
  const tiled::Value* found = nullptr;
  for (const tiled::Value& value : values) {
    if (name_key(value.name) == name_key(name)) found = &value;
  }
  return found;
}

Result<std::vector<std::string>> names_in(const tiled::Value& value, const NamesById& names) {
  std::vector<std::string> found;
  if (value.type == tiled::ValueType::Reference) {
    const double id = std::clamp<double>(parse_number(value.text).value_or(0), -1, INT32_MAX);
    if (id == 0) return found;
    const auto named = names.find(static_cast<std::int64_t>(id));
    if (named == names.end()) return fail("it refers to object " + value.text + ", which is gone");
    found.push_back(named->second);
    return found;
  }
  for (const std::string_view name : split(value.text, ",\n")) found.emplace_back(name);
  for (const tiled::Value& item : value.members) {
    const auto more = names_in(item, names);
    if (!more) return fail(more.error());
    found.insert(found.end(), more->begin(), more->end());
  }
  return found;
}

void apply_values(Object& object, std::span<const tiled::Value> values, const NamesById& names,
                  const Source& source, Findings& findings) {
  for (const tiled::Value& value : values) {
    const PropertySpec* property = find_property(object.kind, value.name);
    if (property == nullptr) continue;
    if (auto done = apply_value(object, *property, value, names); !done) {
      findings.fault(source, done.error().message);
    }
  }
  // The order of a file's properties must not show in the pack.
  std::ranges::stable_sort(object.wires, {}, &Wire::port);
}

void apply_own_values(Object& object, std::span<const tiled::Value> values, const NamesById& names,
                      const Source& source, Findings& findings) {
  apply_values(object, values, names, source, findings);
  const ClassSpec& spec = spec_of(object.kind);
  std::vector<std::string_view> known;
  known.reserve(spec.properties.size());
  for (const PropertySpec& property : spec.properties) known.push_back(property.name);
  for (const tiled::Value& value : values) {
    if (find_property(object.kind, value.name) != nullptr) continue;
    if (name_key(value.name) == kDrawnProperty) continue;
    findings.warn(source, "the class " + quote(spec.name) + " has no property " +
                              quote(value.name) + nearest_hint(value.name, known));
  }
}

double shown_number(const PropertySpec& property, std::int32_t stored) {
  return stored / stored_per_unit(property.type);
}

}  // namespace handfast::authoring
