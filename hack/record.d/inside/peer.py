"""A misbehaving peer on loopback, inside the sandbox. It returns once it is listening.

usage: peer.py hold PORT | drop PORT | dns | http PORT STATUS [BODY] | https PORT STATUS [BODY]
"""

import os
import signal
import socket
import ssl
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def detach() -> None:
    if os.fork():
        os._exit(0)


def hold(port: int, drop: bool) -> None:
    """Takes the port and never answers. With `drop` its queue is full, so connecting times out as behind a firewall."""
    with socket.create_server(("127.0.0.1", port), backlog=0 if drop else 128) as listener, socket.socket() as filler:
        if drop:
            filler.connect(listener.getsockname())
        detach()
        signal.pause()


def dns() -> None:
    """Answers every question with NXDOMAIN."""
    with socket.socket(type=socket.SOCK_DGRAM) as server:
        server.bind(("127.0.0.1", 53))
        detach()
        while True:
            query, client = server.recvfrom(512)
            question = query[12 : query.index(0, 12) + 5]
            server.sendto(query[:2] + b"\x81\x83\0\x01" + bytes(6) + question, client)


def http(port: int, status: int, body: str, tls: bool) -> None:
    """Gives every request the same answer."""

    class Handler(BaseHTTPRequestHandler):
        def answer(self) -> None:
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            self.send_response(status)
            kind = {"{": "application/json", "<": "application/xml"}.get(body[:1], "text/plain")
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body.encode())))
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(body.encode())

        do_GET = do_HEAD = do_POST = do_PUT = do_DELETE = answer

    server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
    if tls:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain("/certs/tls.crt", "/certs/tls.key")
        server.socket = context.wrap_socket(server.socket, server_side=True)
    detach()
    server.serve_forever()


match sys.argv[1:]:
    case ["hold" | "drop" as kind, port]:
        hold(int(port), kind == "drop")
    case ["dns"]:
        dns()
    case ["http" | "https" as kind, port, status, *body]:
        http(int(port), int(status), "".join(body), kind == "https")
    case _:
        sys.exit(__doc__)
