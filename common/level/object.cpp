#include "common/level/object.hpp"

#include <algorithm>
#include <utility>

namespace handfast {

std::string_view Object::text(Property key) const {
  const auto found = std::ranges::find(texts, key, &TextValue::key);
  return found == texts.end() ? std::string_view{} : found->text;
}

std::span<const Fixed> Object::numbers(Property key) const {
  const auto found = std::ranges::find(lists, key, &ListValue::key);
  return found == lists.end() ? std::span<const Fixed>{} : found->numbers;
}

void Object::set_text(Property key, std::string text) {
  std::erase_if(texts, [&](const TextValue& value) { return value.key == key; });
  if (!text.empty()) texts.push_back({key, std::move(text)});
}

void Object::set_numbers(Property key, std::vector<Fixed> numbers) {
  std::erase_if(lists, [&](const ListValue& value) { return value.key == key; });
  if (!numbers.empty()) lists.push_back({key, std::move(numbers)});
}

Object make_object(ObjectClass kind, std::string name, Box area) {
  Object object{.name = std::move(name), .kind = kind, .area = area};
  for (const PropertySpec& property : spec_of(kind).properties) {
    object.set(property.key, property.fallback);
  }
  return object;
}

}  // namespace handfast
