"""Listening on a port, and running the application there."""

import errno
import socket
from ipaddress import ip_address

import uvicorn
from starlette.types import ASGIApp

from difficulty.core.errors import DifficultyError


def listen(host: str, port: int) -> socket.socket:
    """Bound here because uvicorn answers a busy port with a log line and an exit."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise DifficultyError(
                f"Port {port} is in use, perhaps by another `difficulty serve`. "
                "Stop that program, or choose another port with --port."
            ) from None
        raise DifficultyError(
            f"Cannot listen on {host}, port {port}. Give --host an address of this computer, "
            "and --port a number above 1023."
        ) from None
    # asyncio does not set this on a socket made here, and each reply would wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_local(listener: socket.socket) -> bool:
    return ip_address(listener.getsockname()[0]).is_loopback


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = socket.gethostname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def make_server(app: ASGIApp) -> uvicorn.Server:
    # An access log would hold the names of uploaded files.
    config = uvicorn.Config(app, access_log=False, log_level="warning", ws="none", lifespan="off")
    return uvicorn.Server(config)
