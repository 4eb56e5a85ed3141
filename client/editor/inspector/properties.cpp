#include "client/editor/inspector/properties.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "client/editor/inspector/diagrams.hpp"
#include "client/editor/inspector/plot.hpp"
#include "common/authoring/settings.hpp"
#include "common/authoring/text.hpp"

namespace handfast::editor {
namespace {

using Refs = std::vector<edit::ObjectRef>;
using Names = std::vector<std::string>;

constexpr std::size_t kMostOffered = 200;

// An empty value is as good as none.
void set_values(Studio& studio, const Refs& refs, const edit::Settings& values) {
  const std::string label = "Set " + values.front().first;
  if (is_control_dragged()) studio.stroke(label);
  studio.desk.attempt(studio.project.change(label, [&]() -> Result<> {
    for (const edit::ObjectRef& ref : refs) {
      for (const auto& [name, value] : values) {
        auto set = value.empty() ? edit::reset_property(studio.project, ref, name)
                                 : edit::set_property(studio.project, ref, name, value);
        if (!set) return set;
      }
    }
    return {};
  }));
}

// The things in the world that the property could name.
Names candidates_for(const Studio& studio, const PropertySpec& property) {
  Names names;
  if (property.key == Property::To || property.name == "next" || property.name == "street") {
    for (const edit::PlanStreet& street : studio.project.streets()) names.push_back(street.name);
    return names;
  }
  const World* world = studio.compiled().world.get();
  if (world == nullptr) return names;
  const auto fits = [&](ObjectClass kind) {
    if (property.key == Property::Raises) return kind == ObjectClass::Flag;
    if (property.type == PropertyType::Wires) return spec_of(kind).is_switch;
    return kind == (property.name == "from" ? ObjectClass::Checkpoint
                                            : authoring::find_class(property.name));
  };
  for (const bool is_here : {true, false}) {
    for (const Street& street : world->streets()) {
      if ((street.name == studio.street) != is_here) continue;
      for (const Object& object : street.objects) {
        if (fits(object.kind)) names.push_back(object.name);
      }
    }
  }
  return names;
}

bool names_something(const PropertySpec& property) {
  return property.key == Property::To || property.key == Property::Subject ||
         property.name == "next" || property.name == "street";
}

// A list of names that typing narrows. An empty name is the choice of none.
std::optional<std::string> pick_name(const Studio& studio, const PropertySpec& property,
                                     const std::string& shown, bool offers_none) {
  static std::string filter;
  const std::string name{property.name};
  const bool is_open =
      ImGui::BeginCombo(("##" + name).c_str(), shown.c_str(), ImGuiComboFlags_HeightLarge);
  if (!is_open) {
    note_item(name);
    return std::nullopt;
  }
  if (ImGui::IsWindowAppearing()) {
    filter.clear();
    ImGui::SetKeyboardFocusHere();
  }
  ImGui::SetNextItemWidth(std::max(ImGui::GetContentRegionAvail().x, 180.0F));
  text_input("name filter", filter, "Search");
  std::optional<std::string> picked;
  if (offers_none && list_row("choice none", "none", false, ink::kDim)) picked = "";
  std::size_t offered = 0;
  for (const std::string& candidate : candidates_for(studio, property)) {
    if (!mentions(candidate, filter)) continue;
    if (list_row("choice " + candidate, candidate, candidate == shown)) picked = candidate;
    if (++offered == kMostOffered) break;
  }
  if (offered == 0) text("Nothing fits.", ink::kDim);
  ImGui::EndCombo();
  return picked;
}

void show_wires(Studio& studio, const Refs& refs, const PropertySpec& port) {
  edit::Project& project = studio.project;
  const auto for_each = [&](const char* label, auto&& command) {
    studio.desk.attempt(project.change(label, [&]() -> Result<> {
      for (const edit::ObjectRef& ref : refs) {
        if (auto done = command(ref); !done) return done;
      }
      return {};
    }));
  };
  const float left = ImGui::GetCursorPosX();
  if (const auto name = pick_name(studio, port, "Add…", false)) {
    if (const auto source = edit::find_object(project, *name)) {
      for_each("Wire",
               [&](const auto& ref) { return edit::wire(project, *source, ref, port.name); });
    }
  }
  for (const std::string& name : edit::names_in(project, refs.front(), port.name)) {
    ImGui::PushID(name.c_str());
    ImGui::SetCursorPosX(left);
    if (ImGui::SmallButton("×")) {
      for_each("Unwire", [&](const auto& ref) {
        const bool has_it = std::ranges::count(edit::names_in(project, ref, port.name), name) > 0;
        return has_it ? edit::unwire(project, ref, name, port.name) : Result<>{};
      });
    }
    tooltip("Cut this wire");
    ImGui::SameLine();
    if (list_row("wire " + name, name, false, ink::kWire)) {
      if (const auto source = edit::find_object(project, name)) studio.jump_to(*source);
    }
    ImGui::PopID();
  }
}

std::optional<std::string> pick_choice(const PropertySpec& property, const std::string& value) {
  const std::string name{property.name};
  if (!ImGui::BeginCombo(("##" + name).c_str(), in_words(value).c_str())) {
    note_item(name);
    return std::nullopt;
  }
  std::optional<std::string> picked;
  for (const std::string_view choice : property.choices) {
    if (list_row("choice " + std::string{choice}, in_words(choice), choice == value)) {
      picked = choice;
    }
  }
  ImGui::EndCombo();
  return picked;
}

// The new value, if it has been changed.
std::optional<std::string> show_control(const Studio& studio, const edit::Setting& setting) {
  const PropertySpec& property = *setting.spec;
  const std::string name{property.name};
  std::string value = setting.value;
  if (names_something(property)) {
    return pick_name(studio, property, value.empty() ? "none" : value, true);
  }
  if (property.type == PropertyType::Choice) return pick_choice(property, value);
  if (property.type == PropertyType::Flag) {
    bool is_on = authoring::parse_flag(value).value_or(false);
    const bool changed = ImGui::Checkbox(("##" + name).c_str(), &is_on);
    note_item(name);
    return changed ? std::optional<std::string>{is_on ? "true" : "false"} : std::nullopt;
  }
  if (!is_single_number(property.type)) {
    return text_field(name, value, name == "map" ? "by its name" : "none") ? std::optional{value}
                                                                           : std::nullopt;
  }
  double number = authoring::parse_number(value).value_or(0);
  const double step = property.type == PropertyType::Whole ? 1 : 0.05;
  if (!number_field(name, number, step, authoring::shown_number(property, property.least),
                    authoring::shown_number(property, property.most))) {
    return std::nullopt;
  }
  return authoring::number_text(property.type == PropertyType::Whole ? std::round(number) : number);
}

void show_row(Studio& studio, const Refs& refs, const edit::Setting& setting) {
  const PropertySpec& property = *setting.spec;
  const std::string name{property.name};
  ImGui::PushID(name.c_str());
  form_row(in_words(name), property.help, setting.is_own ? ink::kText : ink::kDim);
  if (setting.is_own && ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
    set_values(studio, refs, {{name, ""}});
  }
  if (property.type == PropertyType::Wires && !names_something(property)) {
    show_wires(studio, refs, property);
  } else {
    const std::optional<std::string> value = show_control(studio, setting);
    tooltip(property.help, setting.is_own ? "Right-click its label to reset it" : "");
    if (value) set_values(studio, refs, {{name, *value}});
  }
  if (property.key == Property::Wording && setting.value.size() > 18) paragraph(setting.value);
  ImGui::PopID();
}

Object object_from(ObjectClass kind, const std::vector<edit::Setting>& settings) {
  std::vector<tiled::Value> values;
  for (const edit::Setting& setting : settings) {
    if (setting.value.empty() || setting.spec->type == PropertyType::Wires) continue;
    values.push_back({.name = std::string{setting.spec->name}, .text = setting.value});
  }
  Object object = make_object(kind, {}, {});
  authoring::Findings told_elsewhere;
  authoring::apply_values(object, values, {}, {}, told_elsewhere);
  return object;
}

std::string text_of(const Object& object, const PropertySpec& property) {
  const std::int32_t stored = object.whole(property.key);
  if (property.type == PropertyType::Flag) return stored != 0 ? "true" : "false";
  if (property.type == PropertyType::Choice) return std::string{property.choices[stored]};
  if (is_single_number(property.type)) {
    return short_number(authoring::shown_number(property, stored));
  }
  std::string text{object.text(property.key)};
  for (const Fixed number : object.numbers(property.key)) {
    text += (text.empty() ? "" : ", ") + short_number(number.to_double());
  }
  return text;
}

bool show_diagrams(Object& settings, const edit::Figure& figure) {
  const auto has = [&](Property key) { return find_property(settings.kind, key) != nullptr; };
  bool changed = false;
  for (const Property key : {Property::Shape, Property::HitShape}) {
    if (!has(key)) continue;
    heading(key == Property::Shape ? "Shape" : "Hitbox");
    changed |= edit_shape(settings, *find_property(settings.kind, key));
  }
  if (has(Property::SolidTop)) {
    heading("Solid sides");
    changed |= edit_solid_sides(settings);
  }
  if (has(Property::PartResponses)) {
    heading("Parts");
    changed |= edit_hitbox_split(settings);
  }
  if (settings.kind == ObjectClass::DamageEffect) {
    heading("By distance");
    changed |= edit_damage_ramp(settings);
    heading("Over time");
    changed |= edit_damage_curve(settings);
  }
  if (has(Property::Hang)) {
    heading("Hang");
    changed |= edit_hang(settings, Fixed::nearest(region_of(figure.bounds()).size().x));
  }
  return changed;
}

void show_diagrams(Studio& studio, const Refs& refs, const edit::Item& item,
                   const std::vector<edit::Setting>& settings) {
  const Object before = object_from(*item.kind, settings);
  Object after = before;
  if (!show_diagrams(after, item.figure)) return;
  edit::Settings changes;
  for (const PropertySpec& property : spec_of(after.kind).properties) {
    std::string value = text_of(after, property);
    if (value != text_of(before, property)) changes.emplace_back(property.name, std::move(value));
  }
  if (!changes.empty()) set_values(studio, refs, changes);
}

}  // namespace

void show_properties(Studio& studio, const Refs& refs) {
  const edit::ItemPtr item = studio.project.item(refs.front());
  if (!item) return;
  const std::vector<edit::Setting> settings = edit::settings_of(studio.project, refs.front());
  // An enemy's kind decides what its diagrams show, so it stands before them.
  for (const edit::Setting& setting : settings) {
    if (setting.spec->key == Property::Breed) show_row(studio, refs, setting);
  }
  if (item->kind) show_diagrams(studio, refs, *item, settings);
  if (!settings.empty()) heading("Properties");
  for (const edit::Setting& setting : settings) {
    if (setting.spec->key == Property::Breed) continue;
    if (item->kind && has_diagram(*item->kind, setting.spec->key)) continue;
    show_row(studio, refs, setting);
  }
}

std::optional<std::string> pick_street(const Studio& studio, const std::string& shown) {
  return pick_name(studio, {.key = Property::To, .name = "on street"}, shown, false);
}

bool number_field(const std::string& name, double& value, double step, double least, double most) {
  constexpr float kPointsPerStep = 5;
  double shown = value;
  const bool is_touched =
      ImGui::DragScalar(("##" + name).c_str(), ImGuiDataType_Double, &shown,
                        static_cast<float>(step) / kPointsPerStep, &least, &most,
                        step < 1 ? "%.2f" : "%.0f", ImGuiSliderFlags_AlwaysClamp);
  note_item(name);

  // A drag counts as it goes, but typing only once it is finished.
  static std::optional<std::pair<ImGuiID, double>> typed;
  const ImGuiID id = ImGui::GetItemID();
  const bool is_dragged = ImGui::IsItemActive() && !ImGui::GetIO().WantTextInput;
  if (is_touched && !is_dragged) typed = {id, shown};
  if (typed && typed->first == id && !ImGui::IsItemActive()) {
    shown = std::exchange(typed, std::nullopt)->second;
  } else if (!is_touched || !is_dragged) {
    return false;
  }
  return std::exchange(value, shown) != shown;
}

}  // namespace handfast::editor
