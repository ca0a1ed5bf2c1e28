"""What all targets have in common."""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from unittest import mock

import msgspec

from protocol.records import file
from protocol.wire import charter, signed
from tests.support.simulator import shared_checks
from tests.tools.fuzz_targets.values import unpacked


class Target(ExitStack):
    """`seeds` gives values of the type `shape`, and `feed` takes the fields of one."""

    shape = tuple[bytes]

    def attempt(self, data):
        """Say whether the input has the right shape."""
        try:
            fields = msgspec.convert(unpacked(data), self.shape, builtin_types=(bytes,))
        except msgspec.ValidationError:
            return False
        self.feed(*fields)
        return True

    def patch(self, owner, name, stand_in):
        self.enter_context(mock.patch.object(owner, name, stand_in))

    def folder(self):
        return Path(self.enter_context(tempfile.TemporaryDirectory()))

    def let_anybody_sign(self, but=None):
        """A signature check would refuse nearly every change. Proofs are still checked."""
        self.enter_context(shared_checks())
        genuine = signed.signed_by
        for module in (signed, charter, file):
            self.patch(module, "signed_by", lambda key, *rest: key != but or genuine(key, *rest))


def one_of(choices, number):
    return choices[number % len(choices)]
