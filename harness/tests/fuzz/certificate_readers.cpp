#include <samestep/runner.hpp>

#include "certificates/certificate_file.hpp"
#include "fuzz/target.hpp"
#include "matrix/external/pack_result.hpp"
#include "support/cart.hpp"
#include "support/checkout.hpp"
#include "support/memory_files.hpp"
#include "util/failure.hpp"

namespace samestep::testing {
namespace {

bool examine_pack_result(const std::string& bytes) {
  static const tool::TemporaryFolder scratch;
  const fs::path file = scratch.path() / "result.txt";
  fs::remove_all(scratch.path() / "parts");
  tool::write_text(file, bytes);
  try {
    const tool::PackResult result = tool::read_pack_result(file, scratch.path() / "parts");
    require(result.pack.text() == documented_example("docs/reference/formats.md", "pack.txt"),
            "a pack that was changed is refused");
    return true;
  } catch (const tool::Failure& failure) {
    require(failure.exit_code() == ExitCode::malformed, "a spoilt result is damaged");
    require_a_message(failure.what());
    return false;
  }
}

std::vector<std::string> pack_result_seeds() {
  MemoryFiles files;
  const std::string pack = documented_example("docs/reference/formats.md", "pack.txt");
  files.contents = {{"./pack.txt", pack},
                    {"./e4f353dec744dcda.script",
                     documented_example("docs/reference/formats.md", "push.normal")}};
  run({"pack"}, files, {cart});
  return {files.contents["samestep-result.txt"],
          "samestep-result 1\n" + pack +
              "samestep-runner 1 unhashed\nsimulation cart 1 =\nend\n"
              "samestep-trace 1 unhashed\nsimulation cart\nversion 1\nrules =00\n"
              "script e4f353dec744dcda\nhash xxh3-64\nframes 1\n0 =07\n1 =\nend\n"
              "samestep-dump 1 unhashed\nframe 2\nu8 07 x\nend\n"};
}

bool examine_certificate(const std::string& bytes) {
  const Expected<tool::Certificate> certificate = tool::parse_certificate(bytes);
  if (!certificate) {
    require_a_message(certificate.error().message);
    return false;
  }
  static const std::string genuine = tool::certificate_text(*tool::parse_certificate(
      documented_example("docs/reference/formats.md", "certificate.json")));
  require(tool::certificate_text(*certificate) == genuine, "only its layout may change");
  return true;
}

std::vector<std::string> certificate_seeds() {
  const std::string example = documented_example("docs/reference/formats.md", "certificate.json");
  return {example, example + std::string(400, ' ')};
}

}  // namespace

const FuzzTarget pack_result_reader{examine_pack_result, pack_result_seeds};
const FuzzTarget certificate_reader{examine_certificate, certificate_seeds};

}  // namespace samestep::testing
