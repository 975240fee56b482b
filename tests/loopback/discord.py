"""The REST API and the gateway, as far as the bot uses them."""

import asyncio
import gzip
import json
import re
import struct
import time
from contextlib import asynccontextmanager
from socket import SO_LINGER, SOL_SOCKET
from typing import NamedTuple

from aiohttp import web
from discord import Permissions

from tests.loopback import payloads
from tests.loopback.exchange import Exchange
from tests.loopback.payloads import id_of

TOKEN = "a.loopback.token"
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 7, 10, 11
UPDATE = 7  # the callback that edits the pressed message
DEFERS = (5, 6)  # with a placeholder, and without


RESET = -1


class Fault(NamedTuple):
    route: str  # the name of a handler below
    status: int  # or RESET
    carried_out: bool = False  # Discord did the work and failed only to say so
    held: float = 0  # with status 0: seconds before it is carried out, if the bot is still waiting


def _json(body, status=200):
    # Without Via, discord.py takes a 429 for a ban and doesn't retry.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class Discord:
    def __init__(self):
        self.servers = ["club"]  # those that the bot is a member of
        self.application = "bot"  # the one whose token the bot has
        self.rights = Permissions(
            view_channel=True,
            send_messages=True,
            create_public_threads=True,
            send_messages_in_threads=True,
            attach_files=True,
        )
        self.file_refusal = None  # the status and code with which any upload is refused
        self.faults = []  # each spoils the next request to its route
        self.user_installs = False  # as for a new application
        self.synced = []  # the commands
        self.posts = {}  # what the bot has posted unasked, by nonce
        self.messages = []  # all that it has sent, asked or not, and as first sent
        self.threads = {}  # the name of each that it has opened, by place
        self.closed_dms = set()  # of these people
        self.calls = []  # the routes asked for
        self.logins = self.resumes = 0
        self.socket = None
        self.gateway_path = None
        self._exchanges = {}
        self._places = {id_of("table"): "table"}
        self._sequence = 0
        self._last_call = 0

    @classmethod
    @asynccontextmanager
    async def open(cls):
        self, app = cls(), web.Application(client_max_size=payloads.FILE_LIMIT + 100_000)
        routes = {
            "/users/@me": self._me,
            "/users/@me/guilds": self._guilds,
            "/oauth2/applications/@me": self._application,
            "/gateway/bot": self._shards,
            "/applications/{id}/commands": self._sync,
            "/interactions/{id}/{token}/callback": self._callback,
            "/channels/{id}/messages": self._post,
            "/channels/{id}/messages/{message}": self._edit,
            "/channels/{id}/threads": self._open_thread,
            "/channels/{id}": self._channel,
            "/users/@me/channels": self._open_dm,
            "/webhooks/{id}/{token}": self._followup,
            "/webhooks/{id}/{token}/messages/@original": self._original,
        }
        app.add_routes(web.route("*", f"/api{path}", self._faulty(handler)) for path, handler in routes.items())
        app.router.add_get("/gateway{proxy:.*}", self._gateway)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        address = f"127.0.0.1:{runner.addresses[0][1]}"
        self.api_url, self.gateway_url = f"http://{address}/api", f"ws://{address}/gateway"
        try:
            yield self
        finally:
            await runner.cleanup()

    @property
    def is_quiet(self):
        """Whether the bot has asked for nothing lately."""
        return time.monotonic() - self._last_call > 0.5

    # What people do

    async def slash(self, who, command, /, where="table", **options):
        return await (await self.send(self.command(who, command, where, **options)))

    async def press(self, who, label, on, where="table"):
        return await (await self.send(self.click(who, label, on, where)))

    async def seat_everybody(self, where="table"):
        await self.slash("gm", "session start", where)
        await self.slash("ann", "session join", where)
        await self.slash("bob", "session join", where)

    async def chips(self, who, where="table"):
        listed = await self.slash(who, "chip list", where)
        return int(re.search(rf"{who.title()} · (\d+) chip", listed.text)[1])

    async def entries(self, who, where="table"):
        """The log, as that person may export it."""
        [(name, content)] = (await self.slash(who, "log export", where, format="jsonl")).files.items()
        lines = (gzip.decompress(content) if name.endswith(".gz") else content).splitlines()
        return [json.loads(line) for line in lines[1:]]

    def said_in(self, place):
        """The public messages there, as an exchange whose buttons can be pressed, the newest first."""
        said = Exchange({})
        there = (message for message in self.messages if message["channel_id"] == id_of(place))
        said.messages = [message for message in there if not message["flags"] & payloads.EPHEMERAL][::-1]
        return said

    def pings(self, who, place):
        return sum(
            id_of(who) in map(str, it["allowed_mentions"].get("users", ())) for it in self.said_in(place).messages
        )

    def command(self, who, command, /, where="table", **options):
        self._places[id_of(where)] = where
        installed = payloads.server_of(where) in self.servers
        return payloads.interaction(
            who, where, payloads.invocation(command, options), installed=installed, rights=self.rights
        )

    def click(self, who, label, on, where="table", choice=None):
        """A button by its label, or a menu by its placeholder and the value chosen."""
        message, data = on.button(label)
        data |= {"values": [choice]} if choice else {}
        installed = payloads.server_of(where) in self.servers
        return payloads.interaction(who, where, data, installed=installed, rights=self.rights, pressed=message)

    async def send(self, event):
        """Deliver an interaction, perhaps not for the first time, without waiting for its answer."""
        exchange = self._exchanges.setdefault(event["token"], Exchange(event))
        await self.dispatch("INTERACTION_CREATE", event)
        return exchange

    # The gateway

    async def dispatch(self, name, data):
        self._sequence += 1
        await self.socket.send_json({"op": DISPATCH, "s": self._sequence, "t": name, "d": data})

    async def ask_to_reconnect(self):
        await self.socket.send_json({"op": RECONNECT})

    async def _gateway(self, request):
        self.gateway_path = request.path
        socket = self.socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            operation = frame.json()["op"]
            if operation == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif operation == RESUME:
                await self.dispatch("RESUMED", {})
                self.resumes += 1
            elif operation == IDENTIFY:
                await self._greet()
                self.logins += 1
        return socket

    async def _greet(self):
        guilds = [{"id": id_of(name), "unavailable": True} for name in self.servers]
        session = {"session_id": "1", "resume_gateway_url": self.gateway_url, "shard": [0, 1]}
        await self.dispatch("READY", session | {"user": payloads.user("bot"), "guilds": guilds})
        for name in self.servers:
            threads = [self._channel_at(place) for place in self.threads if payloads.server_of(place) == name]
            await self.dispatch("GUILD_CREATE", payloads.server(name) | {"unavailable": False, "threads": threads})

    # The REST API

    def _faulty(self, handler):
        route = handler.__name__.lstrip("_")

        async def handle(request):
            self.calls.append(route)
            self._last_call = time.monotonic()
            if self.file_refusal and request.content_type.startswith("multipart"):
                await request.read()
                return _json({"message": "No files", "code": self.file_refusal[1]}, self.file_refusal[0])
            fault = next((fault for fault in self.faults if fault.route == route), None)
            if fault is None:
                try:
                    return await handler(request)
                except ConnectionResetError:  # the bot has given up a slow upload, or been killed during one
                    return web.Response()
            self.faults.remove(fault)
            if fault.carried_out:
                await handler(request)
            if fault.held and fault.carried_out:
                await asyncio.sleep(fault.held)
                return web.Response()
            if fault.held:
                await asyncio.sleep(fault.held)
                return await handler(request) if request.transport else web.Response()
            if fault.status == RESET:
                request.transport.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_LINGER, struct.pack("ii", 1, 0))
                request.transport.abort()
                return web.Response()
            return _json({"message": "A fault", "code": 0, "retry_after": 0.1}, fault.status)

        return handle

    async def _me(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        return _json(payloads.user("bot"))

    async def _guilds(self, request):
        return _json([payloads.server(name) for name in self.servers])

    async def _application(self, request):
        installs = {"0": {}} | ({"1": {}} if self.user_installs else {})
        return _json(payloads.application() | {"id": id_of(self.application), "integration_types_config": installs})

    async def _shards(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return _json({"url": self.gateway_url, "shards": 1, "session_start_limit": limit})

    async def _sync(self, request):
        commands = await request.json()
        if not self.user_installs and any(1 in (command["integration_types"] or ()) for command in commands):
            return _json({"message": "Invalid Form Body", "code": 50035}, 400)
        self.synced = commands
        return _json([])

    async def _post(self, request):
        body, files = await _read(request)
        if not self.rights.send_messages or (files and not self.rights.attach_files):
            return _json({"message": "Missing Permissions", "code": 50013}, 403)
        if (channel := request.match_info["id"]) in [id_of(f"dm {who}") for who in self.closed_dms]:
            return _json({"message": "Cannot send messages to this user", "code": 50007}, 403)
        if body["nonce"] not in self.posts:
            self.posts[body["nonce"]] = self._sent(payloads.message(channel, body))
        return _json(self.posts[body["nonce"]])

    def _sent(self, message):
        self.messages.append(message)
        return message

    async def _edit(self, request):
        return _json(payloads.message(request.match_info["id"], (await _read(request))[0]))

    async def _open_thread(self, request):
        if not self.rights.create_public_threads:
            return _json({"message": "Missing Permissions", "code": 50013}, 403)
        place = f"{self._places[request.match_info['id']]}/{len(self.threads) + 1}"
        self._places[id_of(place)], self.threads[place] = place, (await request.json())["name"]
        await self.dispatch("THREAD_CREATE", self._channel_at(place))
        return _json(self._channel_at(place))

    async def _channel(self, request):
        place = self._places[request.match_info["id"]]
        if request.method == "PATCH":
            self.threads[place] = (await request.json())["name"]
        return _json(self._channel_at(place))

    def _channel_at(self, place):
        own = {"name": self.threads[place], "owner_id": id_of("bot")} if place in self.threads else {}
        return payloads.channel(place) | {"guild_id": id_of(payloads.server_of(place))} | own

    async def _open_dm(self, request):
        recipient = str((await request.json())["recipient_id"])
        who = next(
            it.event["member"]["user"]
            for it in self._exchanges.values()
            if it.event["member"]["user"]["id"] == recipient
        )
        return _json({"id": id_of(f"dm {who['username'].lower()}"), "type": 1, "recipients": [who]})

    async def _callback(self, request):
        exchange, (body, files) = self._exchanges[request.match_info["token"]], await _read(request)
        if not exchange.acknowledge():
            return _json({"message": "Interaction has already been acknowledged.", "code": 40060}, 400)
        message = payloads.message(exchange.event["channel"]["id"], body.get("data", {}))
        if body["type"] == UPDATE:  # a private card stays private
            message["flags"] |= exchange.event["message"]["flags"] & payloads.EPHEMERAL
        exchange.deferred_privately = body.get("data", {}).get("flags", 0) & payloads.EPHEMERAL
        if body["type"] not in DEFERS:
            exchange.receive(message if body["type"] == UPDATE else self._sent(message), files)
        if "with_response" not in request.query:
            return web.Response(status=204)
        resource = {"type": body["type"], "message": message}
        return _json({"interaction": {"id": exchange.event["id"]}, "resource": resource})

    async def _followup(self, request):
        exchange, (body, files) = self._exchanges[request.match_info["token"]], await _read(request)
        if not exchange.callbacks:
            return _json({"message": "Unknown Webhook", "code": 10015}, 404)
        message = self._sent(payloads.message(exchange.event["channel"]["id"], body))
        exchange.receive(message, files)
        return _json(message)

    async def _original(self, request):
        exchange = self._exchanges[request.match_info["token"]]
        if request.method == "DELETE":
            return web.Response(status=204)
        if request.method == "GET":
            return _json(next(iter(exchange.messages), payloads.message(exchange.event["channel"]["id"], {})))
        body, files = await _read(request)
        # Whoever could see the pressed message or the placeholder sees the edit.
        private = exchange.event.get("message", {"flags": exchange.deferred_privately})["flags"] & payloads.EPHEMERAL
        message = payloads.message(exchange.event["channel"]["id"], body | {"flags": body.get("flags", 0) | private})
        exchange.receive(message, files)
        return _json(message)


async def _read(request):
    if request.headers["Content-Type"] == "application/json":
        return await request.json(), {}
    form = {(part.name, part.filename): bytes(await part.read()) async for part in await request.multipart()}
    return json.loads(form["payload_json", None]), {name: content for (_, name), content in form.items() if name}
