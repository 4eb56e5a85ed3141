#pragma once

#include "tests/lab/trial.hpp"

namespace handfast {

// Runs a drill on the trial's links and again without lag, once for each of `seeds` seeds from the
// trial's own up, and adds the pooled figures to the report.
[[nodiscard]] TrialResult run_drill(Trial trial, int seeds);

}  // namespace handfast
