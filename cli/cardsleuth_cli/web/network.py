"""The addresses and sockets that `serve` listens on."""

import errno
import ipaddress
import socket
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

from cardsleuth import ReadError

LOOPBACK = "127.0.0.1"


def lan_address() -> str:
    """This computer's address on the local network."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        # Connecting a UDP socket only picks a route, and sends nothing. The address is nobody's.
        probe.connect(("192.0.2.1", 9))
        address = ipaddress.ip_address(probe.getsockname()[0])
        if address.is_global:
            raise ReadError(
                f"The address {address} is open to the internet.", "Leave out --lan.", "no_network"
            )
        if not (address.is_loopback or address.is_unspecified):
            return str(address)
    raise ReadError("No local network was found.", "Join one, or leave out --lan.", "no_network")


@contextmanager
def listening(hosts: Sequence[str], port: int) -> Iterator[tuple[list[socket.socket], int]]:
    """A socket for each host, and the port that they share."""
    with ExitStack() as stack:
        sockets = []
        for host in hosts:
            sockets.append(stack.enter_context(_listen(host, port)))
            port = sockets[0].getsockname()[1]
        yield sockets, port


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        raise ReadError(
            f"Port {port} {cause}.", "Choose another, or give --port 0.", "bad_port"
        ) from None
    # Connections inherit this. Without it, each reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
