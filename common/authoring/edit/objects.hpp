#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/authoring/edit/project.hpp"

// Commands on objects, on a street or on the plan. A property's value is text, as a designer would
// type it: "true", "2.5", "ice", "lever_a, lever_b" or "0, 1, 0.5, 0".

namespace handfast::edit {

using Settings = std::vector<std::pair<std::string, std::string>>;

struct NewObject {
  std::string class_name;
  std::string name;  // may be empty
  Figure figure;
  Settings settings;
};

// On the given object layer, or else the top one, which is made if there is none.
[[nodiscard]] Result<ObjectRef> place(Project& project, std::string_view map,
                                      const NewObject& object,
                                      std::optional<std::size_t> layer = {});
// Moves, resizes, turns or gives another shape.
[[nodiscard]] Result<> reshape(Project& project, const ObjectRef& ref, const Figure& figure);
[[nodiscard]] Result<> move_objects(Project& project, std::span<const ObjectRef> refs, Point by);
// Their wires go too. A street's line is removed as by remove_street().
[[nodiscard]] Result<> remove_objects(Project& project, std::span<const ObjectRef> refs);
// Everything that names it follows. A street's line is renamed as by rename_street().
[[nodiscard]] Result<> rename(Project& project, const ObjectRef& ref, std::string_view name);

// Refuses a property that the class lacks, and a value that the loader would.
[[nodiscard]] Result<> set_property(Project& project, const ObjectRef& ref,
                                    std::string_view property, std::string_view value);
// Back to what it inherits, or to the default.
[[nodiscard]] Result<> reset_property(Project& project, const ObjectRef& ref,
                                      std::string_view property);

// `port` is one of the target's properties that take names.
[[nodiscard]] Result<> wire(Project& project, const ObjectRef& source, const ObjectRef& target,
                            std::string_view port = "wired_to");
[[nodiscard]] Result<> unwire(Project& project, const ObjectRef& target,
                              std::string_view source_name, std::string_view port = "wired_to");

// A row of the inspector.
struct Setting {
  const PropertySpec* spec = nullptr;
  std::string value;
  bool is_own = false;  // or else it is inherited, or the default
};
// One for each property of its class, and for `street` and `y` on the plan. A street's line has
// `height`, `next` and `map`.
std::vector<Setting> settings_of(const Project& project, const ObjectRef& ref);
// The names in one of its properties, whether they are written as text or as references.
std::vector<std::string> names_in(const Project& project, const ObjectRef& ref,
                                  std::string_view property);

bool is_street_line(const Item& item);
// As the game knows it: its own, or else one made from its map and its id.
std::string name_of(std::string_view map, const Item& item);
std::optional<ObjectRef> find_object(const Project& project, std::string_view name);
// `wanted` if no object has that name, and otherwise with the next free number.
std::string unused_name(const Project& project, std::string_view wanted);

}  // namespace handfast::edit
