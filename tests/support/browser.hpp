#pragma once

#include <catch2/catch.hpp>
#include <filesystem>
#include <string>

#include "tests/support/files.hpp"
#include "tests/support/program.hpp"

namespace trigsim::test {

// The elements that a report's scripts add in headless Chromium. Any console message fails the
// test.
inline std::string drawn_page(const std::filesystem::path& report) {
  const ScratchFolder folder;
  const auto browser = run_program(
      {"chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
       "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=profile",
       "--enable-logging=stderr", "--dump-dom", "file://" + report.string()},
      folder.path());
  REQUIRE(browser.status == 0);
  CHECK_THAT(browser.err, !Catch::Contains("CONSOLE"));
  return browser.out.substr(browser.out.rfind("</script>"));
}

}  // namespace trigsim::test
