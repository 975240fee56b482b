"""Python runs this first in every process that the tests start, so that none can reach another machine."""

import sys

LOOKUPS = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}
DIALS = {"socket.connect", "socket.sendto", "socket.sendmsg"}


def keep_to_loopback(event, arguments):
    if event in LOOKUPS:
        host = arguments[0]
    elif event in DIALS and arguments[1] is not None:
        host = arguments[1][0]
    else:
        return
    if host != "127.0.0.1":
        raise RuntimeError(f"a test process may only dial loopback, not {host}")


sys.addaudithook(keep_to_loopback)
