#include <unistd.h>

#include <catch2/catch.hpp>

#include "models/base/input_error.hpp"
#include "models/base/random.hpp"
#include "tests/sim/host/guest.hpp"

namespace trigsim::host {
namespace {

namespace fs = std::filesystem;
using test::Guest;

constexpr int for_reading = 1;
constexpr int for_writing = 2;
constexpr int for_new_update = 5;
constexpr int as_text = 2;

// The reading end of a pipe that holds `text` and has been closed.
int piped(const std::string& text) {
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  REQUIRE(write(ends[1], text.data(), text.size()) == std::ssize(text));
  close(ends[1]);
  return ends[0];
}

TEST_CASE("a packet is padded to an even length of at least six") {
  CHECK(success().framed() == Bytes{6, 0, 0, 0, 0, 0, 0, 0});
  CHECK(success().text("abcd").framed() == Bytes{8, 0, 0, 4, 0, 'a', 'b', 'c', 'd', 0});
}

TEST_CASE("a guest writes, seeks, reads, renames and removes a file") {
  Guest guest;
  const std::int32_t id = guest.open("notes", for_new_update);
  REQUIRE(id == 3);
  REQUIRE(guest.succeeds(Packet(Tag::write).int32(id).text("one ")));
  CHECK(guest.reply.count() == 4);
  CHECK(guest.succeeds(Packet(Tag::puts).int32(id).text("two")));
  CHECK(guest.succeeds(Packet(Tag::seek).int32(id).int32(-4).int32(3)));
  REQUIRE(guest.succeeds(Packet(Tag::tell).int32(id)));
  CHECK(guest.reply.int32() == 4);
  REQUIRE(guest.succeeds(Packet(Tag::gets).int32(id).count(80)));
  CHECK(guest.reply.text() == "two");

  CHECK_FALSE(guest.succeeds(Packet(Tag::eof).int32(id)));
  REQUIRE(guest.succeeds(Packet(Tag::read).int32(id).count(80)));
  CHECK(guest.reply.text().empty());
  CHECK(guest.succeeds(Packet(Tag::eof).int32(id)));
  CHECK_FALSE(guest.succeeds(Packet(Tag::ferror).int32(id)));
  CHECK(guest.succeeds(Packet(Tag::close).int32(id)));
  CHECK_FALSE(guest.succeeds(Packet(Tag::close).int32(id)));

  CHECK(guest.succeeds(Packet(Tag::rename).text("notes").text("kept")));
  CHECK(test::read_text(guest.work() / "kept") == "one two\n");
  CHECK(guest.succeeds(Packet(Tag::remove).text("kept")));
  CHECK(fs::is_empty(guest.work()));
}

TEST_CASE("only a text stream reads CRLF as LF") {
  Guest guest;
  guest.scratch.write("work/dos", "a\r\nb\rc\r");
  REQUIRE(guest.succeeds(Packet(Tag::read).int32(guest.open("dos", for_reading)).count(80)));
  CHECK(guest.reply.text() == "a\r\nb\rc\r");
  const std::int32_t text = guest.open("dos", for_reading, as_text);
  REQUIRE(guest.succeeds(Packet(Tag::read).int32(text).count(80)));
  CHECK(guest.reply.text() == "a\nb\rc\r");
}

TEST_CASE("a guest cannot leave its folders") {
  Guest guest;
  const fs::path secret = guest.scratch.write("x", "secret");
  fs::create_directory(guest.scratch.path() / "work2");
  guest.scratch.write("work2/x", "secret");
  guest.scratch.write("work/own", "own");
  fs::create_symlink(secret, guest.work() / "link");
  fs::create_symlink("..", guest.work() / "up");
  fs::create_symlink("../new", guest.work() / "dangling");

  const std::string name =
      GENERATE(as<std::string>(), "../x", "ABSOLUTE", "link", "up/x", "dangling", "../work2/x",
               "missing/../link", "up/work/../x", "..", ".", "", std::string("own\0/../../x", 12));
  const std::string path = name == "ABSOLUTE" ? secret.string() : name;
  CAPTURE(path);
  for (int mode = 1; mode <= 6; ++mode) CHECK(guest.open(path, mode) == -1);
  CHECK_FALSE(guest.succeeds(Packet(Tag::remove).text(path)));
  CHECK_FALSE(guest.succeeds(Packet(Tag::rename).text(path).text("stolen")));
  CHECK_FALSE(guest.succeeds(Packet(Tag::rename).text("own").text(path)));
  CHECK(test::read_text(secret) == "secret");
  CHECK_FALSE(fs::exists(guest.scratch.path() / "new"));
}

TEST_CASE("a refusal is explained once, and an allowed folder is open") {
  const test::ScratchFolder library;
  const fs::path file = library.write("maths.lib", "");
  Guest guest({.allowed_folders = {library.path()}});
  fs::create_symlink(file, guest.work() / "link");
  CHECK(guest.open(file, for_reading) > 0);
  CHECK(guest.open("link", for_reading) > 0);
  CHECK(guest.open("../work/new", for_writing) > 0);
  CHECK(guest.open("no/such", for_reading) == -1);
  guest.open("../x", for_reading);
  guest.open("../x", for_reading);
  CHECK(guest.console() == "trigsim: refused \"../x\": it is outside the program's folders\n");
}

TEST_CASE("a guest can only add to its standard output") {
  Guest guest;
  CHECK(guest.succeeds(Packet(Tag::write).int32(1).text("hello")));
  CHECK_FALSE(guest.succeeds(Packet(Tag::seek).int32(1).int32(0).int32(1)));
  CHECK_FALSE(guest.succeeds(Packet(Tag::read).int32(1).count(5)));
  CHECK(guest.console() == "hello");
}

TEST_CASE("a guest sees only what it was given, and runs no commands") {
  Guest guest(
      {.environment = {{"ISEARCH", "libs/"}}, .program = "a.btl", .arguments = {"-o", "b c"}});
  REQUIRE(guest.succeeds(Packet(Tag::getenv).text("ISEARCH")));
  CHECK(guest.reply.text() == "libs/");
  CHECK_FALSE(guest.succeeds(Packet(Tag::getenv).text("PATH")));
  CHECK_FALSE(guest.succeeds(Packet(Tag::system).text("true")));
  REQUIRE(guest.succeeds(Packet(Tag::command_line).byte(0)));
  CHECK(guest.reply.text() == "-o \"b c\"");
  REQUIRE(guest.succeeds(Packet(Tag::command_line).byte(1)));
  CHECK(guest.reply.text() == "iserver -sb a.btl -o \"b c\"");
  CHECK(guest.ask(Packet(static_cast<Tag>(24))) == Result::not_implemented);
}

TEST_CASE("the time of day follows simulated time") {
  Guest guest;
  REQUIRE(guest.succeeds(Packet(Tag::time), 61500ms));
  CHECK(guest.reply.int32() == 631'152'061);
  CHECK(guest.reply.int32() == 631'152'061);
}

TEST_CASE("exit values become exit statuses") {
  const auto [value, status] =
      GENERATE(table<int, int>({{999'999'999, 0}, {-999'999'999, 1}, {13, 13}, {256, 255}}));
  Guest guest;
  CHECK(guest.succeeds(Packet(Tag::exit).int32(value)));
  CHECK(guest.server->exit_status() == status);
}

TEST_CASE("piped keys end their lines with CR, and the end is noticed") {
  Guest guest({.input = piped(GENERATE("6\n\n1\n", "6\r\n\r\n1\r\n", "6\r\r1\r"))});
  std::string keys;
  while (guest.succeeds(Packet(Tag::getkey))) keys += static_cast<char>(guest.reply.byte());
  CHECK(keys == "6\r\r1\r");
  CHECK_FALSE(guest.server->insists_on_key());
  CHECK_FALSE(guest.succeeds(Packet(Tag::pollkey), 1ms));
  CHECK_FALSE(guest.succeeds(Packet(Tag::pollkey), 2ms));
  CHECK(guest.server->polling_in_vain_since() == Time{1ms});
  CHECK_FALSE(guest.succeeds(Packet(Tag::getkey)));
  CHECK(guest.server->insists_on_key());
}

TEST_CASE("standard input reads the same with either line end") {
  Guest guest({.input = piped(GENERATE("a\nb\nc", "a\r\nb\r\nc"))});
  REQUIRE(guest.succeeds(Packet(Tag::gets).int32(0).count(80)));
  CHECK(guest.reply.text() == "a");
  REQUIRE(guest.succeeds(Packet(Tag::read).int32(0).count(80)));
  CHECK(guest.reply.text() == "b\nc");
  CHECK(guest.succeeds(Packet(Tag::eof).int32(0)));
}

TEST_CASE("firmware reads its input in parts") {
  Guest guest;
  guest.server->exchange().provide("cities", {10, -20, 30});
  REQUIRE(guest.succeeds(Packet(Tag::input).text("cities").int32(1).int32(100)));
  CHECK(guest.reply.int32() == 3);
  CHECK(guest.reply.count() == 8);
  CHECK(guest.reply.int32() == -20);
  CHECK(guest.reply.int32() == 30);
  CHECK_FALSE(guest.succeeds(Packet(Tag::input).text("towns").int32(0).int32(1)));
}

TEST_CASE("firmware reports results, blocks, pictures and marks") {
  Guest guest;
  Exchange& exchange = guest.server->exchange();
  std::vector<Block> blocks;
  std::vector<Mark> marks;
  exchange.on_block([&](const Block& block) { blocks.push_back(block); });
  exchange.on_mark([&](const Mark& mark) { marks.push_back(mark); });

  guest.ask(Packet(Tag::result).text("count").byte(0).int32(-7));
  guest.ask(Packet(Tag::result).text("rate").byte(4).int32(3).int32(1'000'000).int32(8));
  guest.ask(Packet(Tag::words).text("tour").byte(2).count(4).int32(5));
  CHECK(exchange.results() == std::map<std::string, ResultValue>{{"count", std::int64_t{-7}},
                                                                 {"rate", 375'000.0},
                                                                 {"tour", Words{5}}});

  guest.ask(Packet(Tag::words).text("tracks").byte(0).count(4).int32(1), 5us);
  guest.ask(Packet(Tag::words).text("tracks").byte(1).count(4).int32(2), 9us);
  REQUIRE(blocks.size() == 1);
  CHECK(blocks[0].words == Words{1, 2});
  CHECK(blocks[0].time == 5us);

  guest.ask(Packet(Tag::mark).text("done").int32(4), 11us);
  REQUIRE(marks.size() == 1);
  CHECK((marks[0].name == "done" && marks[0].value == 4 && marks[0].time == 11us));

  guest.ask(Packet(Tag::picture).text("board").int32(2).int32(2).int32(1).text("ab"));
  CHECK(exchange.pictures().at("board").pixels == Bytes{0, 'a', 'b', 0});
}

TEST_CASE("a report that cannot be kept is refused") {
  Guest guest;
  const Packet report =
      GENERATE(Packet(Packet(Tag::result).text("a.b").byte(0).int32(1)),
               Packet(Packet(Tag::result).text("rate").byte(4).int32(1).int32(1).int32(0)),
               Packet(Packet(Tag::picture).text("big").int32(1 << 20).int32(1).int32(0).text("")),
               Packet(Packet(Tag::picture).text("small").int32(1).int32(1).int32(1).text("a")));
  CHECK_THROWS_AS(guest.ask(report), InputError);
}

TEST_CASE("random requests get replies that fit a packet") {
  Guest guest;
  RandomStream random(1, "requests");
  for (int round = 0; round < 5000; ++round) {
    Bytes body{static_cast<std::uint8_t>(10 + random.below(33))};
    // Mostly zeros, so that many streams and counts are valid.
    for (int size = random.below(16); size > 0; --size) {
      body.push_back(random.chance(0.6) ? 0 : random.below(6));
    }
    REQUIRE(guest.server->serve(body, {}).body().size() <= longest_body);
  }
}

}  // namespace
}  // namespace trigsim::host
