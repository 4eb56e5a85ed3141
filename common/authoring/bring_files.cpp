#include "common/authoring/bring_files.hpp"

#include <filesystem>
#include <string>
#include <string_view>

#include "common/authoring/text.hpp"

namespace handfast::authoring {
namespace {

Result<std::string> bring(const PropertySpec& property, const std::filesystem::path& file,
                          Workbench& bench, Media& media, TunePaths& tunes) {
  // Tiled takes a bare name for a path, and rewrites it when a template or a map is moved.
  if (std::string name = file.filename().string(); is_bare_name(name)) return name;
  const MediaFile& found = bench.media(file);
  if (!found.bytes) return fail(found.problem);
  if (property.key == Property::Music && found.header.kind != MediaKind::Vorbis) {
    return fail(file.string() + " is an image");
  }
  media.emplace(found.name, found.bytes);
  if (found.header.kind == MediaKind::Vorbis) tunes.emplace(found.name, found.path);
  return found.name;
}

}  // namespace

void bring_files(std::span<Street> streets, const ObjectSources& sources, Workbench& bench,
                 Media& media, TunePaths& tunes, Findings& findings) {
  for (Street& street : streets) {
    for (Object& object : street.objects) {
      for (const PropertySpec& property : spec_of(object.kind).properties) {
        const std::string_view text = object.text(property.key);
        if (property.type != PropertyType::File || is_bare_name(text)) continue;
        const Source& source = sources.at(object.name);
        const auto name = bring(property, tiled::resolve_path(source.file, std::string{text}),
                                bench, media, tunes);
        if (!name) {
          findings.warn(source, quote(property.name) + " is left out: " + name.error().message);
        }
        object.set_text(property.key, name.value_or(""));
      }
    }
  }
}

}  // namespace handfast::authoring
