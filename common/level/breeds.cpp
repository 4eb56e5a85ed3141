#include "common/level/breeds.hpp"

#include <array>

namespace handfast {
namespace {

using enum Response;
using Garb = Costume::Garb;
using Hat = Costume::Hat;
using Gear = Costume::Gear;

// From an enemy's feet, with heights counted upwards.
constexpr Box spanning(Fixed back, Fixed front, Fixed bottom, Fixed top) {
  return {{back, -top}, {front, -bottom}};
}

// clang-format off
constexpr std::array kEnemies{
  Breed{.name = "patroller", .size = {0.875_fx, 1.5_fx}, .health = 2_fx, .sting = 1,
        .gait = Gait::Patrols, .speed = 0.035_fx, .turn = 30,
        .hitboxes = {{.box = spanning(-0.45_fx, 0.45_fx, 0_fx, 1.5_fx),
                      .split = {.rows = {0.35_fx}, .responses = {WeakPoint, Hurt}}}},
        .costume = {Garb::Robe, Hat::Tricorn, Gear::Lantern, 0x7D2F66}},

  Breed{.name = "shield_bearer", .size = {1_fx, 1.75_fx}, .health = 3_fx, .sting = 1,
        .gait = Gait::Guards, .turn = 24,
        .work = {.deed = Deed::Strike, .reach = spanning(0_fx, 2.25_fx, 0_fx, 1.75_fx),
                 .wind_up = 54, .lasts = 10, .recovery = 40},
        .hitboxes = {{.box = spanning(-0.5_fx, 0.5_fx, 0_fx, 1.75_fx),
                      .split = {.columns = {0.45_fx}, .rows = {0.25_fx},
                                .responses = {Deflect, Deflect, WeakPoint, Deflect}}},
                     {.box = spanning(0.4_fx, 0.8_fx, 0_fx, 1.75_fx),
                      .split = {.responses = {Deflect}}}},
        .costume = {Garb::Armour, Hat::Dome, Gear::Shield, 0x5A3596}},

  Breed{.name = "flier", .size = {0.875_fx, 0.875_fx}, .health = 1_fx,
        .gait = Gait::Hovers, .speed = 0.04_fx, .turn = 20,
        .work = {.deed = Deed::Dive, .reach = spanning(-5_fx, 5_fx, -7_fx, 0_fx),
                 .wind_up = 54, .lasts = 26, .recovery = 90},
        .hitboxes = {{.box = spanning(-0.65_fx, 0.65_fx, -0.2_fx, 1.1_fx),
                      .shape = ShapeKind::Circle}},
        .costume = {Garb::Wings, Hat::Feelers, Gear::None, 0x8E3F86}},

  Breed{.name = "cutter", .size = {0.75_fx, 1.375_fx}, .health = 2_fx,
        .gait = Gait::Guards, .turn = 12,
        .work = {.deed = Deed::Cut, .reach = spanning(-2.5_fx, 2.5_fx, -2_fx, 2_fx),
                 .wind_up = 54, .lasts = 10, .recovery = 60},
        .hitboxes = {{.box = spanning(-0.5_fx, 0.5_fx, 0_fx, 1.375_fx),
                      .split = {.boxes = {{{-1_fx, -1_fx}, {2_fx, 0.35_fx}},
                                          {{0.7_fx, 0.35_fx}, {2_fx, 0.75_fx}},
                                          {{-1_fx, 0.35_fx}, {0.25_fx, 0.75_fx}},
                                          {{-1_fx, -1_fx}, {2_fx, 2_fx}}},
                                .responses = {WeakPoint, Deflect, Absorb, Hurt}}}},
        .costume = {Garb::Robe, Hat::Plume, Gear::Shears, 0x2E2860}},

  Breed{.name = "warden", .size = {2_fx, 3.75_fx}, .health = 18_fx, .sting = 1,
        .gait = Gait::Stalks, .speed = 0.025_fx, .turn = 18,
        .work = {.deed = Deed::Strike, .reach = spanning(0_fx, 4_fx, 0_fx, 3.5_fx),
                 .wind_up = 72, .lasts = 8, .recovery = 45, .damage = 2, .opening = 150},
        .hitboxes = {{.box = spanning(-1_fx, 1_fx, 0_fx, 2.75_fx),
                      .split = {.columns = {0.35_fx}, .rows = {0.15_fx},
                                .responses = {Deflect, Deflect, WeakPoint, Deflect}}},
                     {.box = spanning(-0.6_fx, 0.6_fx, 2.55_fx, 3.75_fx),
                      .shape = ShapeKind::Circle, .split = {.responses = {Deflect}}}},
        .costume = {Garb::Armour, Hat::Dome, Gear::Maul, 0x8A2450}},

  Breed{.name = "dummy", .size = {1_fx, 1.5_fx}, .health = 6_fx,
        .hitboxes = {{.box = spanning(-0.5_fx, 0.5_fx, 0_fx, 1.5_fx)}},
        .costume = {Garb::Straw, Hat::None, Gear::None, 0xCDB99B}},
};

constexpr std::array kAllies{
  Breed{.name = "bridgewright", .size = {0.75_fx, 1.25_fx}, .health = 1_fx,
        .gait = Gait::Guards, .speed = 0.07_fx, .turn = 12,
        .work = {.deed = Deed::Mend, .reach = spanning(-5_fx, 5_fx, -3_fx, 4_fx), .wind_up = 30},
        .costume = {Garb::Robe, Hat::Turban, Gear::Crank, 0xEDEBFF}},
};
// clang-format on

}  // namespace

std::span<const Breed> breeds_of(ObjectClass kind) {
  if (kind == ObjectClass::Ally) return kAllies;
  return kEnemies;
}

}  // namespace handfast
