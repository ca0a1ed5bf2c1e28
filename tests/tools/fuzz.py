"""Coverage-guided fuzzing of the parsers, outside CI: only the declared errors may come out.

    pip install atheris
    python -m tests.tools.fuzz TARGET [--seconds 60]

A run goes on after a finding. It prints each kind once, and saves an input that `--again` repeats.
"""

import argparse
import os
import random
import sys
import tempfile
import time
import traceback
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["engine", "protocol", "p2p", "cli"]):
    from tests.tools.fuzz_targets import TARGETS
    from tests.tools.fuzz_targets.values import mutated, packed

MAX_INPUT = 1 << 17


class Run:
    def __init__(self, target, folder, seconds):
        self._target, self._folder = target, folder
        self._until = time.process_time() + seconds
        self._inputs = 0
        self._findings = set()

    def attempt(self, data):
        self._inputs += 1
        try:
            self._target.attempt(data)
        except Exception as error:
            self._note(error, data)
        if time.process_time() > self._until:
            self._target.close()
            print(f"{self._inputs:,} inputs, {len(self._findings)} findings", flush=True)
            os._exit(bool(self._findings))  # libFuzzer has no other way out.

    def _note(self, error, data):
        place = traceback.extract_tb(error.__traceback__)[-1]
        if (kind := (type(error), place.filename, place.lineno)) not in self._findings:
            self._findings.add(kind)
            (path := self._folder / f"finding-{len(self._findings)}").write_bytes(data)
            print(path, "".join(traceback.format_exception(error)), sep="\n", flush=True)


def mutate(data, max_size, seed):
    changed = mutated(data, random.Random(seed), lambda raw: atheris.Mutate(raw, len(raw) + 64))
    return changed[:max_size]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=60, help="of processor time")
    parser.add_argument("--again", type=Path, metavar="FILE", help="try this input alone")
    given = parser.parse_args()
    with TARGETS[given.target]() as target:
        if given.again:
            target.attempt(given.again.read_bytes())
            return
        folder = Path(tempfile.mkdtemp(prefix="talong-fuzz-"))
        (corpus := folder / "corpus").mkdir()
        for number, seed in enumerate(target.seeds()):
            (corpus / str(number)).write_bytes(packed(seed))
        options = [f"-artifact_prefix={folder}/", f"-max_len={MAX_INPUT}", "-timeout=120"]
        run = Run(target, folder, given.seconds)
        atheris.Setup([sys.argv[0], str(corpus), *options], run.attempt, custom_mutator=mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
