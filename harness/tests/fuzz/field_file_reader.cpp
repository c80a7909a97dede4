#include <samestep/dump_file.hpp>

#include "fuzz/target.hpp"
#include "model/field_file.hpp"
#include "support/checkout.hpp"
#include "support/memory_files.hpp"

namespace samestep::testing {
namespace {

bool examine_field_file(const std::string& bytes) {
  MemoryFiles files;
  files.contents["a.fields"] = bytes;
  const Expected<std::vector<Field>> fields = tool::read_recorded_fields(files, "a.fields", 3);
  if (!fields) {
    require_a_message(fields.error().message);
    return false;
  }
  require(
      !write_dump(*fields, 3, **files.create("dump")) && DumpReader::open(files, "dump")->finish(),
      "recorded fields make a whole dump");
  return true;
}

std::vector<std::string> field_file_seeds() {
  return {documented_example("docs/reference/formats.md", "push.fields")};
}

}  // namespace

const FuzzTarget field_file_reader{examine_field_file, field_file_seeds};

}  // namespace samestep::testing
