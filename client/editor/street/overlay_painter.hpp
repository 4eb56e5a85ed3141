#pragma once

#include <memory>
#include <vector>

#include "client/editor/studio.hpp"
#include "common/authoring/edit/overlays.hpp"

namespace handfast::editor {

// Draws what the compiled world and the simulation say about the open street.
class OverlayPainter {
 public:
  void draw(Studio& studio);

  [[nodiscard]] bool has_news() const { return survey_.has_news() || reach_.has_news(); }
  [[nodiscard]] bool is_busy() const { return survey_.is_busy() || reach_.is_busy(); }
  // The longest that one of the street's movers takes to come round, or 0 if it has none.
  [[nodiscard]] Ticks longest_period() const;
  [[nodiscard]] const std::vector<edit::Collision>& collisions() const {
    return survey_.value().collisions;
  }

 private:
  struct Subject {
    std::shared_ptr<const World> world;
    StreetId street = 0;
    bool wants_edges = false;
    Point point;  // for the reach

    bool operator==(const Subject&) const = default;
  };

  struct Survey {
    std::vector<edit::Segment> cancelled;
    std::vector<edit::Mover> movers;
    std::vector<edit::Collision> collisions;
    std::vector<edit::BridgeRange> bridges;
  };

  [[nodiscard]] static Survey survey(const Subject& subject);
  void draw_movers(const Viewport& view, Tick tick) const;
  void draw_reach(const Viewport& view, Subject subject, bool follows_pointer);

  Background<Subject, Survey> survey_;
  Background<Subject, edit::Reach> reach_;
  Point reach_point_;
};

}  // namespace handfast::editor
