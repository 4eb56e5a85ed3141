#pragma once

#include "client/render/city/survey.hpp"
#include "client/render/dice.hpp"
#include "client/render/patch.hpp"

namespace handfast::render {

// The scenery round any world's streets, from their plan and its districts. It has no edge:
// each ward is made up when it is asked for.
class City {
 public:
  // The world must outlive it. If it `is_thrifty`, houses are fewer and fade away sooner.
  explicit City(const World& world, bool is_thrifty = false);

  [[nodiscard]] const Survey& survey() const { return survey_; }

  // All that has not faded away when seen from within `margin` of `eye`.
  [[nodiscard]] std::vector<Parcel> parcels_near(vec3 eye, float margin = 0) const;
  // So little of it shows that it can be left out where each triangle is dear.
  [[nodiscard]] static bool is_all_but_faded(const Parcel& parcel, vec3 eye);
  // `keenness` grows with the rows of the picture.
  [[nodiscard]] static Detail detail_for(const Parcel& parcel, float range, float keenness);
  // `beyond` is its range less that of the street that the camera follows.
  [[nodiscard]] static Detail thrifty_detail_for(const Parcel& parcel, float beyond);
  [[nodiscard]] Patch build(const Parcel& parcel, Detail detail) const;

 private:
  // A hill wound with a spiral viaduct: one turn of the skein.
  struct Hill {
    vec3 centre{};  // at the level of the streets
    float scale = 1;
    float first_bearing = 0;

    // `climb` runs from 0 at the foot of its road to 1 at the top.
    [[nodiscard]] vec3 road(float climb) const;
  };

  void place_hills();
  [[nodiscard]] bool has_room_for_hill(vec2 place, float scale) const;
  void place_landmarks();
  [[nodiscard]] float ground_level(vec2 place) const;
  [[nodiscard]] bool is_built_up(vec2 place, Dice& dice) const;
  [[nodiscard]] Dice dice_for(Parcel::Kind kind, glm::ivec2 index, const Object* district) const;
  [[nodiscard]] Patch build_ward(glm::ivec2 index, Detail detail) const;
  [[nodiscard]] Patch build_landmark(int index, Detail detail) const;
  [[nodiscard]] Patch build_hill(int index, Detail detail) const;
  [[nodiscard]] Patch build_causeway(int index, Detail detail) const;

  Survey survey_;
  bool is_thrifty_;
  float house_reach_;
  std::uint64_t seed_ = 0;
  std::vector<Hill> hills_;
  std::vector<Station> landmarks_;
};

}  // namespace handfast::render
