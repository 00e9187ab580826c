#include "languages/c/protocol.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <cerrno>

#include "support/deadline.hpp"

namespace shuffleproof::c {
namespace {

bool receive_bytes(int socket, char* bytes, std::size_t size) {
  constexpr int milliseconds_between_polls = 20;
  while (size > 0) {
    pollfd readable{socket, POLLIN, 0};
    while (current_deadline() && poll(&readable, 1, milliseconds_between_polls) <= 0) poll_deadline();
    const ssize_t received = recv(socket, bytes, size, 0);
    if (received < 0 && errno == EINTR) continue;
    if (received <= 0) return false;
    bytes += received;
    size -= received;
  }
  return true;
}

}  // namespace

bool send_message(int socket, const MessageWriter& message) {
  MessageWriter header;
  header(message.bytes().size());
  const std::string packet = header.bytes() + message.bytes();
  for (std::string_view rest = packet; !rest.empty();) {
    const ssize_t sent = send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno == EINTR) continue;
    if (sent < 0) return false;
    rest.remove_prefix(sent);
  }
  return true;
}

std::optional<MessageReader> receive_message(int socket) {
  std::size_t size = 0;
  if (!receive_bytes(socket, reinterpret_cast<char*>(&size), sizeof size)) return std::nullopt;
  std::string bytes(size, '\0');
  if (!receive_bytes(socket, bytes.data(), size)) return std::nullopt;
  return MessageReader(std::move(bytes));
}

}  // namespace shuffleproof::c
