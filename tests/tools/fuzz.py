"""Coverage-guided fuzzing of the parsers, outside CI: only the declared errors may come out.

    pip install atheris
    python -m tests.tools.fuzz frame|beacon|record -max_total_time=120

Signatures would stop nearly every change at the door, so the targets sign what the fuzzer makes.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["engine", "protocol", "p2p"]):
    from p2p.addresses import Address
    from p2p.discovery.scan import Sightings
    from p2p.transport.framing import FrameKind, frame, take_frame
    from p2p.transport.messages import Beacon, Hello, LobbyMessage, Query
    from protocol import MAX_FRAME, BadRecord, Malformed, Peer, decode, encode, summarize, verify
    from protocol.records.file import MAGIC, bind
    from protocol.wire.messages import Body, Frame, Signed
    from tests.support.simulator import World

WORLD = World(seed=3, people=2)
HONEST, LIAR = (machine.identity for machine in WORLD.machines)


def fuzz_frame(data):
    peer = Peer(WORLD.charter, HONEST, [], 0)
    peer.linked(LIAR.key, 0)
    buffer = bytearray(data)
    with suppress(Malformed):
        while taken := take_frame(buffer, MAX_FRAME):
            kind, body = taken
            if kind == FrameKind.MESSAGE:
                decode(body, LobbyMessage | Hello)
                continue
            with suppress(Malformed):
                label = decode(body, Body).__struct_config__.tag
                body = encode(Signed(1, body, LIAR.sign(label, WORLD.charter.id + body)))
            peer.receive(LIAR.key, body, 0)
            peer.poll(0)


def fuzz_beacon(data):
    with suppress(Malformed):
        if isinstance(beacon := decode(data, Beacon | Query), Beacon):
            sightings = Sightings()
            sightings.add(beacon, Address("127.0.0.1", 1), 0)
            sightings.tables(0)


def fuzz_record(data):
    parts, rest = [], data[len(MAGIC) + 1 : -96]
    while rest:
        size = int.from_bytes(rest[:4], "big")
        parts.append(rest[4 : 4 + size])
        rest = rest[4 + size :]
    for read, record in ((summarize, data), (verify, bind(parts, HONEST))):
        with suppress(BadRecord):
            read(record)


def frame_seeds():
    WORLD.start().wait(0.02)
    WORLD.machines[0].tell("leave")
    WORLD.machines[1].tell("chat", "hej")
    WORLD.wait(0.1)
    messages = [decode(data, Frame) for _, data in WORLD.wire]
    return [frame(FrameKind.GAME, m.body if isinstance(m, Signed) else encode(m)) for m in messages]


def beacon_seeds():
    return [encode(Beacon(1, HONEST.key, LIAR.key, 21713, "T", "pesten", ("P0",), 4, False, False))]


def record_seeds():
    return [path.read_bytes() for path in (Path(__file__).parents[1] / "vectors").glob("*.talong")]


if __name__ == "__main__":
    target, seeds = {
        "frame": (fuzz_frame, frame_seeds),
        "beacon": (fuzz_beacon, beacon_seeds),
        "record": (fuzz_record, record_seeds),
    }[sys.argv[1]]
    corpus = Path(tempfile.mkdtemp(prefix="talong-corpus-"))
    for number, seed in enumerate(seeds()):
        (corpus / str(number)).write_bytes(seed)
    atheris.Setup([sys.argv[0], str(corpus), f"-artifact_prefix={corpus}/", *sys.argv[2:]], target)
    atheris.Fuzz()
