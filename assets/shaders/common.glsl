// The start of every shader: the scene's uniforms, the vertex layout, the night air and the lights.
// With PER_VERTEX, air and light are worked out at each vertex, to spare a software renderer.

const int kLights = 12;
const int kDarkBoxes = 3;

// SceneUniforms in client/render/uniforms.hpp fills this. A sight is a place measured from the eye,
// and a ray is a sight at a depth of 1: to the right and upwards.
layout(std140) uniform Scene {
  mat4 sight_to_clip;
  mat4 sight_to_shadow;
  vec3 eye;
  float focus_depth;  // of the street that the camera follows
  vec3 forward;
  float turning;  // from 0 on a straight to 1 in a bend
  vec3 key_light;
  float clear_depth;  // nothing of a street is drawn nearer than this
  vec2 ray_per_pixel;
  vec2 ray_at_corner;
  vec2 moon;  // as a ray
  float street_reach;  // the distance at which streets have faded away
  int light_count;
  vec3 veil;  // how it grows with a ray's y, where it starts, and its strength
  float clock;
  vec4 street_back;  // the plane behind the runners, for sights
  vec4 pane_rays;  // its middle, and half its size
  vec3 zenith;
  vec3 mid_sky;
  vec3 horizon;
  vec3 depths;
  vec4 dark_boxes[kDarkBoxes];  // the least ray of each, and the greatest
  vec4 dark_strengths[kDarkBoxes];  // on the street, and on the city behind it
  vec4 light_sights[kLights];  // with one over the square of the radius
  vec4 light_colours[kLights];  // with the strength
};

// llvmpipe is several times faster over a loop that it can unroll. Unused lights have no strength.
#ifdef PER_VERTEX
#define LIGHT_COUNT 6
#else
#define LIGHT_COUNT light_count
#endif

// Finish in client/render/mesh.hpp.
const float kMatte = 0.0;
const float kGlowing = 1.0;
const float kStone = 2.0;
const float kMasonry = 3.0;
const float kPaving = 4.0;
const float kLip = 5.0;
const float kGilded = 6.0;
const float kVault = 7.0;

const float kViaductDrop = 34.0;  // as in client/render/street/masonry.hpp
const float kFeetBelowEye = 16.0;  // these two as in client/render/footing.hpp
const float kLongestStilts = 40.0;

const vec3 kMoonGlow = vec3(100, 128, 190) / 255.0;
const vec3 kFarRoad = vec3(255, 217, 168) / 255.0;
const vec3 kIndoorFog = vec3(22, 34, 92) / 255.0;
const vec3 kInk = vec3(23, 22, 56) / 255.0;

// Like smoothstep, but it may fall as well as rise.
float ease(float from, float to, float value) {
  float share = clamp((value - from) / (to - from), 0.0, 1.0);
  return share * share * (3.0 - 2.0 * share);
}

// The eye is taken off first: far from the origin, a product would lose the digits that matter.
vec4 to_clip(vec3 point) { return sight_to_clip * vec4(point - eye, 1.0); }

float depth_of(vec3 point) { return dot(point - eye, forward); }

vec2 ray_of(vec3 sight) {
  vec3 right = vec3(-forward.z, 0.0, forward.x);
  return vec2(dot(sight, right), sight.y) / max(dot(sight, forward), 1.0);
}

// White plaster that only the sky lights.
vec3 skylit(vec3 normal) { return mix(depths, horizon, 0.63 + 0.27 * normal.y); }

vec3 moonlit(vec3 normal) {
  return mix(skylit(normal), vec3(1.0), ease(-0.05, 0.7, dot(normal, key_light)));
}

// How much of its own colour a point keeps. At `reach` it has become the sky.
float clarity_at(vec3 point, float reach) {
  return 0.92 * exp(-max(0.0, depth_of(point) - focus_depth - 6.0) / 340.0) *
         ease(reach, 0.75 * reach, distance(point, eye));
}

vec3 sky(vec2 ray) {
  vec3 air = mix(horizon, mid_sky, ease(-0.03, 0.14, ray.y));
  air = mix(air, zenith, ease(0.04, 0.34, ray.y));
  air = mix(air, depths, ease(0.03, -0.16, ray.y));
  vec2 from_moon = ray - moon;
  return air + kMoonGlow * (0.5 / (1.0 + 110.0 * dot(from_moon, from_moon)));
}

// Sinks scenery into the air. The veil darkens all that lies below the horizon, where the white
// city would otherwise swallow the street's white lip.
vec3 veiled(vec3 lit, float clarity, vec2 ray) {
  float dusk = veil.z * ease(0.0, 1.0, ray.y * veil.x + veil.y);
  return mix(sky(ray), lit * mix(vec3(1.0), vec3(0.72, 0.82, 1.02), dusk), clarity * (1.0 - dusk));
}

// A lit window burns through the veil, which would turn it brown.
vec3 with_glow(vec3 veiled_colour, vec3 lit, float glow) { return mix(veiled_colour, lit, 0.6 * glow); }

// The share of a building that shows through the mist at its foot.
float above_the_mist(float height) { return ease(-9.0, 8.0, height); }

// The same for a street's piers, the other way round. `height` is above its map's bottom edge.
float in_the_mist(float height) { return ease(-0.3 * kViaductDrop, -kViaductDrop, height); }

// On the street, and on the city behind it. Boxes that share an edge add up to 1 across it.
vec2 darkness(vec2 ray) {
  vec2 sum = vec2(0.0);
  for (int i = 0; i < kDarkBoxes; ++i) {
    vec2 inside = min(ray - dark_boxes[i].xy, dark_boxes[i].zw - ray) * focus_depth;
    sum += dark_strengths[i].xy * ease(-2.0, 2.0, inside.x) * ease(-2.0, 2.0, inside.y);
  }
  return min(sum, 1.0);
}

// One light's share of a place `gap_squared` from it. Summing these first is what merges the pools.
float pool(int light, float gap_squared) {
  float share = max(0.0, 1.0 - gap_squared * light_sights[light].w);
  return share * share * light_colours[light].a;
}

// The mean colour of the lights on a surface, and how far they overcome the night.
vec4 lamplight(vec3 sight, vec3 normal) {
  vec4 sum = vec4(0.0);
  vec3 towards = vec3(0.0);
  for (int i = 0; i < LIGHT_COUNT; ++i) {
    vec3 gap = light_sights[i].xyz - sight;
    float share = pool(i, dot(gap, gap));
    sum += vec4(light_colours[i].rgb, 1.0) * share;
    towards += gap * share;
  }
  float facing = max(0.0, dot(towards, normal)) * inversesqrt(dot(towards, towards) + 1e-6);
  return vec4(sum.rgb / (sum.a + 1e-4), (1.0 - exp(-2.2 * sum.a)) * (0.7 + 0.4 * facing));
}

// The same in the air, as the eye sees it through the street: the colour, and the plain sum.
vec4 lamplit_air(vec2 ray) {
  vec4 sum = vec4(0.0);
  for (int i = 0; i < LIGHT_COUNT; ++i) {
    vec2 gap = (ray - ray_of(light_sights[i].xyz)) * dot(light_sights[i].xyz, forward);
    sum += vec4(light_colours[i].rgb, 1.0) * pool(i, dot(gap, gap));
  }
  return sum;
}

#ifdef VERTEX_STAGE

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 pattern;
layout(location = 3) in vec3 colour;
layout(location = 4) in float finish;
layout(location = 5) in float solidity;  // of a whole street: 0 if it is only scenery

// For what a vertex works out, and passes on only if pixels are to finish the work.
#ifdef PER_VERTEX
#define FOR_PIXELS
#else
#define FOR_PIXELS out
#endif

vec2 vertex_ray() { return ray_of(position - eye); }

// For a grid whose positions run from -1 to 1 across the pane.
vec2 grid_ray() { return pane_rays.xy + pane_rays.zw * position.xy; }

#else

out vec4 pixel;

// From 0 to 1, and evenly mixed among any few pixels.
float grain() { return fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))); }

vec2 pixel_ray() { return gl_FragCoord.xy * ray_per_pixel + ray_at_corner; }

#endif
