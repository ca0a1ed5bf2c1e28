"""The thread that reads standard input can outlive its command."""

import asyncio
import os

from cli.stdio.input import Lines


def test_a_reader_keeps_to_the_input_that_it_began_on(monkeypatch, tmp_path):
    later = tmp_path / "later"
    later.write_text("not for this reader\n")

    async def read_across_a_change():
        lines = Lines()
        source, sink = os.pipe()
        with later.open() as other, os.fdopen(sink, "wb", buffering=0) as pipe:
            with os.fdopen(source) as first:
                monkeypatch.setattr("sys.stdin", first)
                pipe.write(b"one\n")
                assert await lines.read() == b"one"
                monkeypatch.setattr("sys.stdin", other)
                pipe.write(b"two\n")
                assert await lines.read() == b"two"
            pipe.close()
            assert await lines.read() is None
            assert other.read() == "not for this reader\n"

    asyncio.run(read_across_a_change())


def test_missing_or_closed_input_is_empty(monkeypatch, tmp_path):
    with (tmp_path / "closed").open("w") as closed:
        pass
    for stdin in (None, closed):
        monkeypatch.setattr("sys.stdin", stdin)
        assert asyncio.run(Lines().read()) is None
