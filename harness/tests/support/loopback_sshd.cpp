#include "support/loopback_sshd.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>
#include <thread>

namespace samestep::testing {
namespace {

int free_port() {
  const int listener = ::socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (listener < 0) throw std::runtime_error("there are no sockets");
  const bool is_bound =
      ::bind(listener, generic, size) == 0 && ::getsockname(listener, generic, &size) == 0;
  ::close(listener);
  if (!is_bound) throw std::runtime_error("there is no free port");
  return ntohs(address.sin_port);
}

fs::path sshd_program() {
  const fs::path unpacked = checkout() / "build/unpacked/openssh-server/usr/sbin/sshd";
  return fs::exists(unpacked) ? unpacked : "/usr/sbin/sshd";
}

}  // namespace

LoopbackSshd::LoopbackSshd(const ScratchProject& project) {
  const std::string here = folder_.path();
  for (const char* key : {"/host_key", "/user_key"}) {
    project.prepare({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", here + key});
  }
  const int port = free_port();
  fs::create_directory(far_folder());
  tool::write_text(
      here + "/sshd_config",
      fmt::format("ListenAddress 127.0.0.1:{1}\nHostKey {0}/host_key\nPidFile {0}/pid\n"
                  "AuthorizedKeysFile {0}/user_key.pub\nPasswordAuthentication no\n"
                  "KbdInteractiveAuthentication no\nStrictModes no\nPermitUserRC no\n"
                  "SetEnv TMPDIR={0}/far\n",
                  here, port));
  tool::write_text(here + "/known_hosts", "board " + project.read(here + "/host_key.pub"));
  tool::write_text(here + "/ssh_config",
                   fmt::format("HostName 127.0.0.1\nPort {1}\nUser player\nHostKeyAlias board\n"
                               "IdentityFile {0}/user_key\nIdentitiesOnly yes\n"
                               "UserKnownHostsFile {0}/known_hosts\n",
                               here, port));

  // Accounts that only this server sees, so that it needs none of the machine's.
  tool::write_text(here + "/passwd",
                   fmt::format("player:none:{}:{}::{}:/bin/sh\nsshd:*:65534:65534::/:/bin/false\n",
                               ::getuid(), ::getgid(), here));
  if (::getuid() == 0) fs::create_directories("/run/sshd");
  // In a session of its own from the start, or it would end with the command that starts it.
  project.prepare({"env", "LD_PRELOAD=libnss_wrapper.so", "NSS_WRAPPER_PASSWD=" + here + "/passwd",
                   "NSS_WRAPPER_GROUP=/etc/group", "setsid", "--fork", "--wait", sshd_program(),
                   "-f", here + "/sshd_config", "-E", here + "/log"});
  for (int tries = 0; !tool::read_text(here + "/pid").value_or("").ends_with('\n'); ++tries) {
    if (tries == 600) throw std::runtime_error("no sshd: " + tool::log_excerpt(here + "/log"));
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  process_ = std::stoi(project.read(here + "/pid"));
}

LoopbackSshd::~LoopbackSshd() { ::kill(process_, SIGTERM); }

std::string LoopbackSshd::destination() const {
  return fmt::format("board -F {}/ssh_config", folder_.path().string());
}

}  // namespace samestep::testing
