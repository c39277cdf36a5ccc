"""A SIMULATED API server on loopback, which answers what the operator asks about a World and nothing more."""

import contextlib
import json
import queue
import re
import ssl
import subprocess
import sys
import threading
import time
import urllib.parse
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from api import Json
from kubelet_logs import log_of
from replay.search import Search
from replay.store import Store
from replay.world import World

ROUTE = re.compile(r"/(?:api/v1|apis/[^/]+/[^/]+)(?:/namespaces/([^/]+)(?=/))?(?:/([^/]+))?(?:/([^/]+))?(?:/([^/]+))?")
REPORTS = {"name": "failurereports", "singularName": "", "namespaced": True, "kind": "FailureReport", "verbs": []}
EXPIRED = b'{"kind":"Status","apiVersion":"v1","status":"Failure","reason":"Expired","message":"too old","code":410}'
# Chunks that may wait for a watcher before the sender is held up.
BACKLOG = 4096


class Replay(ThreadingHTTPServer):
    request_queue_size = 512

    def __init__(self, folder: Path, world: World) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.world, self.search = world, Search(world)
        self.writes: Counter[str] = Counter()
        self.streams: defaultdict[str, queue.Queue[bytes]] = defaultdict(lambda: queue.Queue(BACKLOG))
        self.reports = Store(lambda change, report: self.send("failurereports", [(change, report)]))
        self.rules = Store(lambda change, rule: self.send("failurerules", [(change, rule)]))
        self.stores = {"failurereports": self.reports, "failurerules": self.rules, "leases": Store(lambda *_: None)}
        self.kubeconfig = self.secure(folder)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def secure(self, folder: Path) -> Path:
        """With TLS, since decrypting is part of the operator's work."""
        certificate, key, kubeconfig = folder / "replay.crt", folder / "replay.key", folder / "replay.conf"
        request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=replay"
        request += " -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
        subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate, key)
        self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        cluster = {"server": f"https://127.0.0.1:{self.server_port}", "certificate-authority": str(certificate)}
        contexts = [{"name": "replay", "context": {"cluster": "replay", "user": "replay"}}]
        config = {"current-context": "replay", "contexts": contexts, "users": [{"name": "replay", "user": {}}]}
        kubeconfig.write_text(json.dumps(config | {"clusters": [{"name": "replay", "cluster": cluster}]}))
        return kubeconfig

    def handle_error(self, *arguments: object) -> None:
        # The operator is killed at the end of each run.
        if not isinstance(sys.exception(), OSError):
            super().handle_error(*arguments)  # type: ignore[arg-type]

    def send(self, resource: str, events: Iterable[tuple[bytes, bytes]]) -> None:
        self.streams[resource].put(b"".join(b'{"type":"%s","object":%s}\n' % event for event in events))

    def expire_watches(self) -> None:
        for resource in list(self.streams):
            self.send(resource, [(b"ERROR", EXPIRED)])

    def forget_operator(self) -> None:
        self.streams.clear()
        self.stores["leases"].objects.clear()
        self.writes.clear()

    def page(self, resource: str, namespace: str, query: dict[str, str], is_metadata_only: bool) -> bytes:
        """A kind that the World has none of is an empty list."""
        stored = list(self.stores[resource].objects.values()) if resource in self.stores else []
        places: Sequence[int] = range(len(stored))
        make: Callable[[int], bytes] = stored.__getitem__
        if resource in self.world.lists:
            selectors = query.get("labelSelector", ""), query.get("fieldSelector", "")
            places, make = self.search.find(resource, namespace, *selectors), self.maker(resource, is_metadata_only)
        start = int(query.get("continue", 0))
        end = min(len(places), start + int(query.get("limit", len(places))))
        metadata = json.dumps({"resourceVersion": "1000000"} | ({"continue": str(end)} if end < len(places) else {}))
        items = b",".join(map(make, places[start:end]))
        return b'{"kind":"List","apiVersion":"v1","metadata":%s,"items":[%s]}' % (metadata.encode(), items)

    def maker(self, resource: str, is_metadata_only: bool) -> Callable[[int], bytes]:
        is_whole_set = resource == "replicasets" and not is_metadata_only
        return self.world.whole_replica_set if is_whole_set else self.world.lists[resource][1]


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Replay

    def serve(self) -> None:
        url = urllib.parse.urlsplit(self.path)
        query = dict(urllib.parse.parse_qsl(url.query))
        body: Json = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        route = ROUTE.fullmatch(url.path)
        if not route:
            return self.reply(404, b"")
        namespace, resource, name, subresource = route.groups("")
        if self.command != "GET" and resource != "selfsubjectaccessreviews":
            self.server.writes[resource] += 1
        if query.get("watch"):
            return self.watch(resource, int(query["timeoutSeconds"]))
        is_metadata_only = "PartialObjectMetadata" in self.headers.get("Accept", "")
        if resource and not name and self.command == "GET":
            return self.reply(200, self.server.page(resource, namespace, query, is_metadata_only))
        if store := self.server.stores.get(resource):
            return self.reply(*store.handle(self.command, namespace, name, subresource, body))
        if resource == "pods":
            world = self.server.world
            return self.reply(200, log_of(world.crash) if subresource else world.pod(int(name.rpartition("-")[2])))
        if namespace and self.command == "GET" and resource in self.server.world.lists:
            found = self.server.search.find(resource, namespace, "", f"metadata.name={name}")
            return self.reply(*((200, self.server.maker(resource, is_metadata_only)(found[0])) if found else (404, b"")))
        answers = {
            "": {"kind": "APIResourceList", "groupVersion": "coroner.dev/v1alpha1", "resources": [REPORTS]},
            "selfsubjectaccessreviews": body | {"status": {"allowed": True}},
            "namespaces": {"kind": "Namespace", "apiVersion": "v1", "metadata": {"name": name}},
            "events": body,
        }
        self.reply(*((200, json.dumps(answers[resource]).encode()) if resource in answers else (404, b"")))

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = serve

    def reply(self, code: int, body: bytes) -> None:
        if code >= 400:
            reason = HTTPStatus(code).phrase.replace(" ", "")
            body = json.dumps({"kind": "Status", "status": "Failure", "reason": reason, "code": code}).encode()
        self.send_response(code)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def watch(self, resource: str, seconds: int) -> None:
        stream, deadline = self.server.streams[resource], time.monotonic() + seconds
        self.send_response(200)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        with contextlib.suppress(queue.Empty):
            while (left := deadline - time.monotonic()) > 0:
                chunk = stream.get(timeout=left)
                self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))
                if chunk.startswith(b'{"type":"ERROR"'):
                    break
        self.wfile.write(b"0\r\n\r\n")

    def log_message(self, *_: object) -> None:
        pass
