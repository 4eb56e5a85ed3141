#include "common/authoring/tiled_kit.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/authoring/compile_street.hpp"
#include "common/authoring/tiled/node.hpp"
#include "common/os/files.hpp"
#include "tests/support/scratch.hpp"
#include "tests/unit/authoring/maps.hpp"

namespace handfast::test {
namespace {

using authoring::generated_files;
using authoring::kTemplateFolder;
using testing::IsEmpty;
using tiled::Node;

TEST(TiledKit, WhatIsMadeFromTheClassTableIsCurrent) {
  constexpr const char* kRemedy = ": run `handfast-world generate .` in the source tree";
  const auto files = generated_files();
  for (const auto& [file, text] : files) {
    EXPECT_TRUE(os::read_text(source_path(file.string()), 1 << 20).value_or("") == text)
        << file << kRemedy;
  }
  for (const auto& entry : std::filesystem::directory_iterator{source_path(kTemplateFolder)}) {
    EXPECT_TRUE(files.contains(kTemplateFolder / entry.path().filename())) << entry << kRemedy;
  }
}

TEST(TiledKit, EveryTemplateGivesItsClassWithItsDefaults) {
  Scratch folder;
  for (const auto& [file, text] : generated_files()) folder.write(file.string(), text);
  tiled::Watch watch;
  authoring::MediaShelf shelf{watch};
  for (const ClassSpec& spec : object_classes()) {
    SCOPED_TRACE(spec.name);
    const auto map = folder.write(
        "lane.tmx", map_of(layer_of("<object x='64' y='64' template='assets/templates/" +
                                    std::string{spec.name} + ".tx'/>")));
    const auto draft = authoring::compile_street(tiled::read_past_faults(map), "lane", shelf);
    EXPECT_THAT(draft.findings.faults(), IsEmpty());
    EXPECT_THAT(draft.findings.warnings(), IsEmpty());
    if (spec.geometry == Geometry::Terrain) {
      EXPECT_EQ(draft.street.blocks.size(), 1);
    } else if (!draft.street.objects.empty()) {
      EXPECT_EQ(draft.street.objects[0].kind, spec.kind);
      EXPECT_EQ(draft.street.objects[0].values, make_object(spec.kind, {}, {}).values);
    } else {
      ADD_FAILURE() << "it gave no object";
    }
  }
}

TEST(TiledKit, EachDropDownHasItsOwnClassesChoices) {
  // Two classes whose `shape` differs, and a `door` that is also a class's name.
  const auto choice = [](std::string_view name, std::vector<std::string_view> choices) {
    return PropertySpec{.name = name, .type = PropertyType::Choice, .choices = std::move(choices)};
  };
  std::vector<ClassSpec> classes{object_classes().begin(), object_classes().end()};
  classes.push_back({.name = "kite", .properties = {choice("shape", {"delta", "box"})}});
  classes.push_back({.name = "shed", .properties = {choice("door", {"shut", "ajar"})}});

  const Node project = tiled::parse_json_nodes(authoring::tiled_project(classes));
  std::map<std::string_view, const Node*> types;
  for (const Node& type : project.find("propertyTypes")->children) {
    EXPECT_TRUE(types.emplace(type.value("name"), &type).second) << type.value("name");
  }
  for (const ClassSpec& spec : classes) {
    const std::vector<Node>& members = types.at(spec.name)->find("members")->children;
    ASSERT_EQ(members.size(), spec.properties.size());
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (spec.properties[i].type != PropertyType::Choice) continue;
      std::vector<std::string_view> offered;
      for (const Node& word :
           types.at(members[i].value("propertyType"))->find("values")->children) {
        offered.emplace_back(word.text);
      }
      EXPECT_EQ(offered, spec.properties[i].choices) << spec.name;
    }
  }
}

}  // namespace
}  // namespace handfast::test
