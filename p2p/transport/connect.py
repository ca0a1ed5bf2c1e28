"""The first call at an address, where each way of failing needs its own advice."""

import asyncio
import time

from engine import Text
from p2p import limits
from p2p.addresses import Address
from p2p.errors import BadAddress, NetworkError
from p2p.transport.endpoint import Station
from p2p.transport.handshake import Caller, Sought, Stranger
from p2p.transport.link import Link, LinkLost
from protocol import Malformed, WrongVersion

_RETRY_SECONDS = 0.2


async def knock(
    station: Station, address: Address, caller: Caller, sought: Sought, wait: float
) -> tuple[bytes, Link]:
    """Try for `wait` seconds to find a table there. A table's own refusal is raised at once."""
    if not station.network.allows(address.ip):
        raise BadAddress(
            Text(
                "{address} cannot be reached through {names}. Leave --interface out.",
                address=str(address),
                names=", ".join(station.network.chosen),
            )
        )
    give_up_at = time.monotonic() + wait
    answered_at = time.monotonic()
    while True:
        try:
            link = await station.connect(address)
            answered_at = time.monotonic()
            return await station.introduce(link, caller, sought), link
        except WrongVersion:
            raise
        except (OSError, LinkLost, Stranger, Malformed) as error:
            now = time.monotonic()
            if sought.heir_of and (now >= give_up_at or _has_quit(error, now - answered_at)):
                raise no_rematch() from error
            if now >= give_up_at:
                raise NetworkError(_advice(error, address)) from error
        await asyncio.sleep(_RETRY_SECONDS)


def no_rematch() -> NetworkError:
    return NetworkError(Text("The host did not stay for a rematch. Host a new table instead."))


def _has_quit(error: Exception, unanswered: float) -> bool:
    refused = isinstance(error, ConnectionRefusedError)
    return unanswered > (limits.HOST_GONE_SECONDS if refused else limits.HOST_SILENT_SECONDS)


def _advice(error: Exception, address: Address) -> Text:
    if isinstance(error, ConnectionRefusedError):
        return Text(
            "No table is open at {address}. Check the address in the host's lobby, "
            "or run `talong doctor`.",
            address=str(address),
        )
    if isinstance(error, OSError):
        return Text(
            "{address} does not answer. Check the address and the host's firewall, "
            "or run `talong doctor`.",
            address=str(address),
        )
    return Text(
        "Something answers at {address}, but not as a Talong table. "
        "Check the address in the host's lobby.",
        address=str(address),
    )
