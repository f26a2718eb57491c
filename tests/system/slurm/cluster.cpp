#include "tests/system/slurm/cluster.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <pwd.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <stdexcept>
#include <thread>

namespace trigsim::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr auto configuration = R"(ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={controller_port}
SlurmdPort={node_port}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthType=auth/munge
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
PlugStackConfig={folder}/plugstack.conf
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
SlurmdParameters=config_overrides
NodeName=node NodeHostname={host} NodeAddr=127.0.0.1 CPUs=1
PartitionName=open Nodes=node Default=YES
PartitionName=closed Nodes=node State=DOWN
)";

std::array<int, 2> free_ports() {
  const std::array sockets{socket(AF_INET, SOCK_STREAM, 0), socket(AF_INET, SOCK_STREAM, 0)};
  std::array<int, 2> ports{};
  for (std::size_t i = 0; i < ports.size(); ++i) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* any = reinterpret_cast<sockaddr*>(&address);
    if (bind(sockets[i], any, size) != 0 || getsockname(sockets[i], any, &size) != 0) {
      throw std::runtime_error("no free port on 127.0.0.1");
    }
    ports[i] = ntohs(address.sin_port);
  }
  for (const int descriptor : sockets) close(descriptor);
  return ports;
}

}  // namespace

Cluster::Daemon::Daemon(Words command, const fs::path& log) {
  std::vector<char*> words(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();
  std::fflush(nullptr);
  process_ = fork();
  if (process_ < 0) throw std::runtime_error("cannot fork");
  if (process_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (std::freopen(log.c_str(), "a", stdout) != nullptr && dup2(STDOUT_FILENO, STDERR_FILENO) > 0) {
    execvp(words.front(), words.data());
  }
  _exit(127);
}

Cluster::Daemon::~Daemon() {
  kill(process_, SIGTERM);
  waitpid(process_, nullptr, 0);
}

Cluster::Cluster() {
  const std::string folder = folder_.path();
  const auto log = folder_.write("log", "");
  // munged insists that every user can reach its socket.
  permissions(folder_.path(), fs::perms::group_exec | fs::perms::others_exec,
              fs::perm_options::add);
  const auto key = run({"mungekey", "--create", "--keyfile", folder + "/munge.key"});
  if (key.status != 0) throw std::runtime_error(key.err);
  munge_.emplace(isolated({"munged", "--foreground", "--socket", folder + "/munge.socket",
                           "--key-file", folder + "/munge.key", "--pid-file", folder + "/munge.pid",
                           "--seed-file", folder + "/munge.seed", "--origin", "127.0.0.1"}),
                 log);
  wait_until("munged", [&] { return exists(folder_.path() / "munge.pid"); });

  const auto host = run({"uname", "-n"}).out;
  const auto [controller_port, node_port] = free_ports();
  folder_.write(
      "slurm.conf",
      fmt::format(configuration, fmt::arg("host", host.substr(0, host.find_first_of(".\n"))),
                  fmt::arg("controller_port", controller_port), fmt::arg("node_port", node_port),
                  fmt::arg("user", getpwuid(getuid())->pw_name), fmt::arg("folder", folder)));
  controller_.emplace(isolated({"slurmctld", "-D"}), log);
  wait_until("slurmctld", [&] { return run({"scontrol", "ping"}).status == 0; });
  node_.emplace(isolated({"slurmd", "-D", "-N", "node"}), log);
  wait_until("slurmd", [&] { return !run({"sinfo", "--noheader", "--states=idle"}).out.empty(); });
}

Cluster::~Cluster() { run({"scancel", "--me"}); }

ProgramRun Cluster::run(const Words& command, const fs::path& folder) const {
  return run_program(isolated(command), folder);
}

void Cluster::wait_for_empty_queue() const {
  wait_until("the jobs", [&] {
    const auto queue = run({"squeue", "--noheader"});
    return queue.status == 0 && queue.out.empty();
  });
}

Words Cluster::isolated(const Words& command) const {
  Words words{"env", "-i", "PATH=/usr/sbin:/usr/bin",
              "SLURM_CONF=" + (folder_.path() / "slurm.conf").string()};
  words.insert(words.end(), command.begin(), command.end());
  return words;
}

void Cluster::wait_until(const std::string& what, const std::function<bool()>& done) const {
  const auto limit = std::chrono::steady_clock::now() + 2min;
  while (!done()) {
    if (std::chrono::steady_clock::now() > limit) {
      throw std::runtime_error("gave up on " + what + ":\n" + read_text(folder_.path() / "log"));
    }
    std::this_thread::sleep_for(100ms);
  }
}

}  // namespace trigsim::test
