#include <gtest/gtest.h>

#include "certificates/certificate_file.hpp"
#include "matrix/builds/launcher.hpp"
#include "support/checkout.hpp"
#include "util/json.hpp"

namespace samestep::tool {
namespace {

TEST(Launchers, ShowEmulationOnlyWhereTheirWordsDo) {
  EXPECT_EQ(emulation_by({}), false);
  EXPECT_EQ(emulation_by({"env", "A=1", "/usr/bin/qemu-ppc"}), true);
  EXPECT_EQ(emulation_by({"sh", "t/ssh.sh", "board", "--"}), false);
  EXPECT_EQ(emulation_by({"sh", "t/ssh.sh", "board", "--", "wine"}), true);
  EXPECT_EQ(emulation_by({"adb", "shell"}), std::nullopt);
}

TEST(CertificateFile, TheDocumentedOneIsWrittenAsItReads) {
  const std::string example =
      testing::documented_example("docs/reference/formats.md", "certificate.json");
  const Expected<Certificate> certificate = parse_certificate(example);
  ASSERT_TRUE(certificate) << certificate.error().message;
  EXPECT_EQ(certificate->verdict(), Certificate::Verdict::qualified);
  EXPECT_EQ(parse_json(certificate_text(*certificate)), parse_json(example));
}

}  // namespace
}  // namespace samestep::tool
