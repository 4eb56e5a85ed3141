#pragma once

#include <span>
#include <string>
#include <vector>

namespace handfast::test {

std::vector<float> sine(double pitch, double seconds, int rate);

// The bytes of a mono Ogg Vorbis file.
std::string ogg_of(std::span<const float> samples, int rate, const std::vector<std::string>& tags);

}  // namespace handfast::test
