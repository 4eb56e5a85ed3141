#include "common/level/classes.hpp"

#include <utility>

#include "common/level/classes/rows.hpp"

namespace handfast {
namespace {

std::vector<ClassSpec> make_classes() {
  std::vector<ClassSpec> classes(kObjectClassCount);
  for (const auto family : {rows::props, rows::ways, rows::keeping, rows::tools, rows::enemies,
                            rows::scenery, rows::story, rows::works}) {
    for (ClassSpec& spec : family()) {
      // It throws if kObjectClassCount was left behind.
      classes.at(static_cast<std::size_t>(spec.kind)) = std::move(spec);
    }
  }
  for (ClassSpec& spec : classes) rows::add_keeping(spec);
  return classes;
}

}  // namespace

std::span<const ClassSpec> object_classes() {
  static const std::vector<ClassSpec> classes = make_classes();
  return classes;
}

const ClassSpec& spec_of(ObjectClass kind) {
  return object_classes()[static_cast<std::size_t>(kind)];
}

}  // namespace handfast
