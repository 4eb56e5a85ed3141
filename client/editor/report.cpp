#include <cmath>
#include <nlohmann/json.hpp>

#include "client/editor/editor.hpp"

namespace handfast::editor {
namespace {

using Json = nlohmann::json;

Json pair_of(ImVec2 spot) { return {std::lround(spot.x), std::lround(spot.y)}; }

void add_world(Workspace& workspace, Json& report) {
  Studio& studio = workspace.studio();
  Json streets = Json::array();
  for (const edit::PlanStreet& street : studio.project.streets()) streets.push_back(street.name);
  Json selection = Json::array();
  for (const edit::ObjectRef& ref : studio.selection) {
    if (const edit::ItemPtr item = studio.project.item(ref)) {
      selection.push_back(edit::name_of(ref.map, *item));
    }
  }
  Json problems = Json::array();
  for (const edit::Problem& problem : studio.compiled().problems) problems.push_back(problem.text);

  const Viewport& view = studio.view();
  const ImVec2 origin = view.to_screen({});
  report.update({{"screen", studio.side == Side::Plan ? "plan" : "street"},
                 {"street", studio.street},
                 {"streets", streets},
                 {"selection", selection},
                 {"undo", studio.project.undo_label()},
                 {"unsaved", workspace.safekeeping().has_unsaved_work()},
                 {"kept", workspace.safekeeping().is_kept()},
                 {"checked", studio.is_compiled()},
                 {"settled", workspace.is_settled()},
                 {"problems", problems},
                 {"origin", {origin.x, origin.y}},
                 {"scale", view.scale()}});
}

void add_trial(const Trial& trial, Json& report) {
  Json runners = Json::array();
  for (const Runner& runner : trial.state().runners) {
    const Point at = snapped(point_of(runner.body.position), 0.25);
    runners.push_back({at.x, at.y});
  }
  Json legend = Json::array();
  for (const std::vector<ui::Hint>& row : ui::legend_of(trial.state(), trial.hud_facts())) {
    for (const ui::Hint& hint : row) legend.push_back(hint.words);
  }
  report.update(
      {{"screen", "play"}, {"runners", runners}, {"steered", trial.steered()}, {"legend", legend}});
}

}  // namespace

std::string Editor::report() const {
  Json spots = Json::object();
  for (const auto& [name, spot] : spots_) spots[name] = pair_of(spot);
  const ImVec2 pointer = ImGui::IsMousePosValid() ? ImGui::GetMousePos() : ImVec2{-1, -1};
  Json report{{"version", 1},
              {"screen", "welcome"},
              {"dialog", desk_.dialogs.title()},
              {"refusal", desk_.dialogs.refusal()},
              {"notice", desk_.notice.text},
              {"pointer", pair_of(pointer)},
              {"pauses", pauses_},
              {"spots", spots}};
  if (Workspace* open = workspace()) add_world(*open, report);
  if (!palettes_.are_kept()) report["kept"] = false;
  if (trial_.is_running()) add_trial(trial_, report);
  return report.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace handfast::editor
