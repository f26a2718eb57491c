#include <pty.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <catch2/catch.hpp>
#include <csignal>
#include <future>
#include <thread>

#include "firmware/toolchain/compile.hpp"
#include "models/base/random.hpp"
#include "tests/support/files.hpp"
#include "tests/system/program.hpp"

namespace trigsim::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Catch::Contains;

// A program with this body. `ask` makes a request whose first field is a string.
std::string hosted(const std::string& body) {
  return R"(#INCLUDE "hostio.inc"
#USE "hostio.lib"
PROC main (CHAN OF SP fs, ts)
  VAL BYTE open IS 10(BYTE) :
  VAL BYTE getkey IS 30(BYTE) :
  VAL BYTE getenv IS 32(BYTE) :
  VAL BYTE command.line IS 40(BYTE) :
  [510]BYTE reply :
  PROC ask (VAL BYTE tag, VAL []BYTE name, rest)
    INT size :
    SEQ
      sp.begin.text (reply, size, tag, name)
      sp.put.bytes (reply, size, rest)
      sp.request (fs, ts, reply, size)
  :
)" + body +
         ":\n";
}

constexpr const char* echo_until_full_stop = R"(  SEQ
    reply[1] := ' '
    WHILE reply[1] <> '.'
      SEQ
        ask (getkey, "", "")
        IF
          reply[0] = 0(BYTE)
            so.write.int (fs, ts, INT reply[1], 3)
          TRUE
            SKIP
)";

// Gives up after ten seconds.
template <class Condition>
bool eventually(Condition condition) {
  for (int attempt = 0; attempt < 2000; ++attempt) {
    if (condition()) return true;
    std::this_thread::sleep_for(5ms);
  }
  return false;
}

TEST_CASE("boot passes on a guest's output and exit status, and writes nothing") {
  const ScratchFolder folder;
  folder.write("main.occ", hosted(R"(  SEQ
    ask (getenv, "GREETING", "")
    so.write.string (fs, ts, [reply FROM 3 FOR INT reply[1]])
    ask (command.line, "", "")
    so.write.string (fs, ts, [reply FROM 3 FOR INT reply[1]])
    so.exit (fs, ts, 42(INT32))
)"));
  const ProgramRun run = run_trigsim(
      {"boot", "main.occ", "--env", "GREETING=well,then ", "--", "-x", "a,b"}, folder.path());
  CHECK(run.err.empty());
  CHECK(run.out == "well,then -x a,b");
  CHECK(run.status == 42);
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("piped keys may end their lines either way, and their end ends the run") {
  const ScratchFolder folder;
  folder.write("main.occ", hosted(echo_until_full_stop));
  CHECK(run_trigsim({"boot", "main.occ"}, folder.path(), "A\r\nB\n.").out == " 65 13 66 13 46");
  const ProgramRun starved = run_trigsim({"boot", "main.occ"}, folder.path(), "A");
  CHECK(starved.status == 3);
  CHECK_THAT(starved.err, Contains("its input has ended"));
}

TEST_CASE("a terminal is raw while the guest reads keys, and restored however the run ends") {
  const int ending = GENERATE(0, SIGINT, SIGTERM, SIGHUP, SIGPIPE);
  const ScratchFolder folder;
  const fs::path source = folder.write("main.occ", hosted(echo_until_full_stop));
  int keyboard = -1;
  int terminal = -1;
  REQUIRE(openpty(&keyboard, &terminal, nullptr, nullptr, nullptr) == 0);
  const auto is_raw = [&] {
    termios settings{};
    tcgetattr(terminal, &settings);
    return (settings.c_lflag & (ICANON | ECHO)) == 0;
  };

  const pid_t child = fork();
  if (child == 0) {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(terminal, stream);
    std::signal(ending, SIG_DFL);
    execl(trigsim_path().c_str(), "trigsim", "boot", source.c_str(), nullptr);
    _exit(127);
  }
  CHECK(eventually(is_raw));
  if (ending == 0) {
    CHECK(write(keyboard, ".", 1) == 1);
  } else {
    kill(child, ending);
  }
  int status = 0;
  waitpid(child, &status, 0);
  CAPTURE(ending);
  CHECK((status == 0) == (ending == 0));
  CHECK_FALSE(is_raw());
  close(keyboard);
  close(terminal);
}

TEST_CASE("a guest is refused a file outside its folders") {
  const ScratchFolder folder;
  const fs::path secret = folder.write("x", "secret");
  fs::create_directory(folder.path() / "work");
  fs::create_symlink("../x", folder.path() / "work/link");
  folder.write("work/main.occ", hosted(R"(  [510]BYTE line :
  SEQ
    ask (command.line, "", "")
    line := reply
    ask (open, [line FROM 3 FOR INT line[1]], [1(BYTE), 1(BYTE)])
    so.exit (fs, ts, INT32 (INT reply[0]))
)"));
  for (const std::string& name : {std::string("../x"), secret.string(), std::string("link")}) {
    const ProgramRun refused =
        run_trigsim({"boot", "main.occ", "--", name}, folder.path() / "work");
    CHECK(refused.status == 129);
    CHECK_THAT(refused.err, Contains("refused \"" + name));
    CHECK(run_trigsim({"boot", "main.occ", "--allow", "..", "--", name}, folder.path() / "work")
              .status == 0);
  }
}

TEST_CASE("a truncated boot file is explained") {
  const ScratchFolder folder;
  const auto bytes =
      toolchain::compile_text(hosted("  so.write.string (fs, ts, \"whole\")\n"), "main.occ")
          .boot_file;
  const std::string whole(bytes.begin(), bytes.end());
  REQUIRE(run_trigsim({"boot", folder.write("main.btl", whole)}).out == "whole");
  for (const std::size_t size : {std::size_t{1}, whole.size() / 2, whole.size() - 1}) {
    folder.write("cut.btl", whole.substr(0, size));
    const ProgramRun run = run_trigsim({"boot", "cut.btl"}, folder.path());
    CHECK(run.status == 3);
    CHECK_THAT(run.err, Contains("may be cut short"));
  }
  folder.write("cut.btl", "");
  CHECK_THAT(run_trigsim({"boot", "cut.btl"}, folder.path()).err, Contains("the file is empty"));
}

TEST_CASE("a damaged boot file that would run for ever is ended") {
  const ScratchFolder folder;
  folder.write("sled.btl", "\x02\x40\x40");          // ldc 0, ldc 0, and no more
  folder.write("loop.btl", "\x03\xB4\x60\x0Emore");  // ajw 4, then a jump to itself
  CHECK_THAT(run_trigsim({"boot", "sled.btl"}, folder.path()).err, Contains("into empty memory"));
  CHECK_THAT(run_trigsim({"boot", "loop.btl"}, folder.path()).err,
             Contains("no byte of the boot file") && Contains("sent 4 of the boot file's 8 bytes"));
}

TEST_CASE("a random boot file halts, hangs or runs on, but never crashes") {
  const ScratchFolder folder;
  for (int seed = 0; seed < 40; ++seed) {
    RandomStream random(seed, "boot file");
    std::string bytes(1 + random.below(600), '\0');
    for (char& byte : bytes) byte = static_cast<char>(random());
    folder.write("random.btl", bytes);
    const ProgramRun run = run_trigsim({"boot", "random.btl", "--until", "20ms"}, folder.path());
    CAPTURE(seed, run.err);
    CHECK((run.status == 3 || run.status == 4));
    CHECK_FALSE(run.err.empty());
  }
}

TEST_CASE("an outside program peeks and pokes through the link socket") {
  const ScratchFolder folder;
  const fs::path path = folder.path() / "link";
  auto run = std::async(std::launch::async, [&] {
    return run_trigsim({"boot", "--link-socket", path, "--until", "20s"});
  });
  const int client = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  sockaddr_un address{.sun_family = AF_UNIX};
  path.native().copy(address.sun_path, sizeof address.sun_path - 1);
  REQUIRE(eventually([&] {
    return connect(client, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
  }));
  CHECK(fs::status(path).permissions() == (fs::perms::owner_read | fs::perms::owner_write));

  const std::array<std::uint8_t, 14> poke_and_peek{0, 0, 1, 0, 0x80, 'w', 'o', 'r', 'd',  //
                                                   1, 0, 1, 0, 0x80};
  CHECK(write(client, poke_and_peek.data(), poke_and_peek.size()) == std::ssize(poke_and_peek));
  std::string word(4, '\0');
  recv(client, word.data(), word.size(), MSG_WAITALL);
  CHECK(word == "word");
  close(client);
  CHECK(run.get().status == 0);
  CHECK_FALSE(fs::exists(path));
}

TEST_CASE("boot refuses bad options with their place") {
  const auto [option, value, message] = GENERATE(table<std::string, std::string, std::string>({
      {"--cpu", "t9000", "--cpu"},
      {"--clock", "20", "--clock"},
      {"--link-speed", "15Mbit/s", "--link-speed"},
      {"--network", "ring:0", "not a shape"},
      {"--network", "missing.map", "missing.map"},
      {"--network", "twice.net", "twice.net:2: link 0.2 is wired twice"},
      {"--network", "twice.toml", "twice.toml:3: network.wires: link 0.0 is wired twice"},
      {"--network", "speeds.toml", "link 0.2 runs at 20 Mbit/s, but link 1.1 at 10"},
      {"--env", "NAME", "is not NAME=VALUE"},
      {"--allow", "missing", "missing: no such folder"},
      {"--link-socket", "a.btl", "it already exists"},
  }));
  const ScratchFolder folder;
  folder.write("a.btl", "abc");
  folder.write("twice.net", "0 host - 1-1\n2 - 0-2\n");
  folder.write("twice.toml", "format = 1\n[network]\nwires = [\"1.1-0.0\"]\n");
  folder.write("speeds.toml",
               "format = 1\n[network]\nshape = \"ring:2\"\nnode.1.link_speed = \"10Mbit/s\"\n");
  const ProgramRun run = run_trigsim({"boot", "a.btl", option, value}, folder.path());
  CHECK(run.status == 2);
  CHECK_THAT(run.err, Contains(message));
}

}  // namespace
}  // namespace trigsim::test
