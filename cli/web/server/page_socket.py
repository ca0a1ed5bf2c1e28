"""One open page. It is sent the whole view each time that it changes, and answers with actions.

Nothing is queued: a slow page gets the newest view when it can take one, and stalls nobody.
"""

import asyncio
import contextlib

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from cli.async_helpers import alongside
from cli.web import limits
from cli.web.visitor import Visitor

_HEARTBEAT = "{}"


class _PageMessage(msgspec.Struct, forbid_unknown_fields=True):
    """With no `action` it answers a heartbeat, which a sleeping phone's script cannot do."""

    action: str | None = None
    value: str = ""


async def attend(socket: web.WebSocketResponse, visitor: Visitor) -> None:
    """Until the page closes, falls silent or breaks a limit."""
    with visitor.page_open() as changed, contextlib.suppress(TimeoutError, ConnectionError):
        code = await alongside(_receive(socket, visitor), _send(socket, visitor, changed))
        await socket.close(code=code, drain=False)


async def _receive(socket: web.WebSocketResponse, visitor: Visitor) -> int:
    while (frame := await socket.receive(limits.SILENCE_SECONDS)).type is WSMsgType.TEXT:
        if not visitor.rate.take():
            return WSCloseCode.POLICY_VIOLATION
        try:
            message = msgspec.json.decode(frame.data, type=_PageMessage)
        except msgspec.DecodeError:
            break
        if message.action is not None:
            visitor.act(message.action, message.value)
    return WSCloseCode.UNSUPPORTED_DATA


async def _send(socket: web.WebSocketResponse, visitor: Visitor, changed: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()
    beat_at = loop.time() + limits.HEARTBEAT_SECONDS
    sent = ""
    changed.set()
    while True:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout_at(beat_at):
                await changed.wait()
        if changed.is_set():
            changed.clear()
            if (view := visitor.view()) != sent:
                await socket.send_str(sent := view)
        if loop.time() >= beat_at:
            beat_at = loop.time() + limits.HEARTBEAT_SECONDS
            await socket.send_str(_HEARTBEAT)
