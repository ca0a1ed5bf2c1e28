"""The first call at an address, where each way of failing needs its own advice."""

from engine import Text
from p2p.addresses import Address
from p2p.errors import BadAddress, NetworkError, WrongPassword
from p2p.transport.endpoint import Endpoint
from p2p.transport.handshake import Caller, ExpectedPeer, TurnedDown, WrongPeer
from p2p.transport.link import Link, LinkLost
from protocol import Malformed, WrongVersion

_RETRY_SECONDS = 0.2


async def connect_with_retry(
    endpoint: Endpoint, address: Address, caller: Caller, wait: float
) -> tuple[bytes, Link]:
    """Try for `wait` seconds to find a table there. A table's own refusal is raised at once."""
    if not endpoint.network.allows(address.ip):
        raise BadAddress(
            Text(
                "{address} cannot be reached through {names}. Leave --interface out.",
                address=str(address),
                names=", ".join(endpoint.network.chosen),
            )
        )
    clock = endpoint.network.environment.clock
    give_up_at = clock.now() + wait
    while True:
        link = None
        try:
            link = await endpoint.connect(address)
            return await endpoint.introduce(link, caller, ExpectedPeer()), link
        except WrongVersion:
            raise
        except TurnedDown as refusal:
            refusal.by = link.tunnel.listener_key() if link else None
            raise
        except (OSError, LinkLost, WrongPeer, Malformed) as error:
            if link and link.password_confirmed:
                raise _broke_off() from error  # another call would give a stranger another guess
            if clock.now() >= give_up_at:
                raise _explain(error, address) from error
        await clock.sleep(_RETRY_SECONDS)


def _broke_off() -> WrongPassword:
    return WrongPassword(
        Text(
            "The table broke off without showing that it knows the password, so it may not be "
            "the one that you mean. Check the address with the host before you try again."
        )
    )


def _explain(error: Exception, address: Address) -> NetworkError:
    if isinstance(error, ConnectionRefusedError):
        return NetworkError(
            Text(
                "No table is open at {address}. Check the address in the host's lobby, "
                "or run `talong doctor`.",
                address=str(address),
            ),
            "no_table",
        )
    if isinstance(error, OSError):
        return NetworkError(
            Text(
                "{address} does not answer. Check the address and the host's firewall, "
                "or run `talong doctor`.",
                address=str(address),
            ),
            "no_answer",
        )
    return NetworkError(
        Text(
            "Something answers at {address}, but not as a Talong table. "
            "Check the address in the host's lobby.",
            address=str(address),
        ),
        "not_a_table",
    )
