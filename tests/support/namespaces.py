"""A LAN of network namespaces, sealed off from the real network and with no default route.

The switch is a namespace too. None has a name: each is held open by a process that ends with ours,
so any number of these can run at once and none is left behind.
"""

import functools
import os
import shutil
import subprocess
import sys

from tests.support.json_process import ROOT, Process

SHORT = ("--rules", ROOT / "tests" / "support" / "short_game.toml")
TOOLS = ("unshare", "nsenter", "ip", "nft", "mount")
_PATH = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", "/sbin"])


@functools.cache
def obstacle():
    """Why no LAN can be made here, or None."""
    if sys.platform != "linux":
        return "network namespaces need Linux"
    if missing := [tool for tool in TOOLS if not shutil.which(tool, path=_PATH)]:
        return f"{', '.join(missing)} missing (install iproute2, nftables and util-linux)"
    try:
        with Lan(None) as lan:
            lan.machine().filter("input", "counter")
    except OSError as error:
        return f"network namespaces cannot be made here: {error}"
    return None


class Namespace:
    def __init__(self, parent=None):
        unprivileged = os.geteuid() != 0
        outside = parent.prefix if parent else []
        as_root = ["--map-root-user"] if unprivileged and not parent else []
        self._holder = subprocess.Popen(
            [*outside, "unshare", *as_root, "--net", "--mount", "sh", "-c", "echo; exec cat"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        if complaint := self._holder.stdout.readline().strip():
            self.close()
            raise OSError(complaint)
        self.pid = self._holder.pid
        same_user = ["--user", "--preserve-credentials"] if unprivileged else []
        self.prefix = ["nsenter", f"--target={self.pid}", *same_user, "--net", "--mount"]

    def shell(self, *commands):
        done = subprocess.run(
            [*self.prefix, "sh", "-ec", "\n".join(commands)],
            env=os.environ | {"PATH": _PATH},
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise OSError(done.stderr.strip())
        return done.stdout

    def close(self):
        self._holder.communicate()


class Machine(Namespace):
    """Its first cable is `eth0`, with the address `ip`."""

    def __init__(self, switch, number, home):
        super().__init__(switch)
        self.home = home
        self.ip = f"10.7.0.{number}"
        self._switch = switch
        self._number = number
        self._processes = []
        self.shell("ip link set lo up")

    def talong(self, *arguments, **options):
        options.setdefault("seed", f"{self._number}/{len(self._processes)}")
        self._processes.append(Process(*arguments, home=self.home, prefix=self.prefix, **options))
        return self._processes[-1]

    def plug_in(self, name, address, bridge, *, ipv6=None):
        """With no `address` the cable has no IPv4, and with no `ipv6` none of that."""
        port = f"m{self._number}{name}"
        self._switch.shell(
            f"ip link add {port} type veth peer name {name} netns {self.pid}",
            f"ip link set {port} master {bridge} up",
        )
        self.shell(
            f"ip link set {name} addrgenmode none",
            *([f"ip address add {address}/24 dev {name}"] if address else []),
            *([f"ip address add {ipv6}/64 dev {name} nodad"] if ipv6 else []),
            f"ip link set {name} up",
        )

    def deny_incoming(self, *allowed):
        """A firewall like ufw's, which lets in only answers, pings and what is `allowed`."""
        usual = ('iifname "lo"', "ct state established,related", "meta l4proto { icmp, icmpv6 }")
        self.filter("input", *(f"{rule} accept" for rule in (*usual, *allowed)), "counter drop")

    def move_to(self, bridge):
        """Join another segment. The carrier stays up, so only the silence tells."""
        self._switch.shell(f"ip link set m{self._number}eth0 master {bridge}")

    def readdress(self, ip):
        self.shell("ip address flush dev eth0", f"ip address add {ip}/24 dev eth0")
        self.ip = ip

    def filter(self, hook, *rules):
        self.shell(
            "nft add table inet lan",
            f"nft add chain inet lan {hook} '{{ type filter hook {hook} priority 0; }}'",
            *(f"nft add rule inet lan {hook} '{rule}'" for rule in rules),
        )

    def counted(self, hook):
        """The packets that the first `counter` rule on this hook has seen."""
        return int(self.shell(f"nft list chain inet lan {hook}").split("packets")[1].split()[0])

    def close(self):
        for process in self._processes:
            process.kill()
        super().close()


class Lan:
    """Two segments, `main` and `other`, that cannot reach each other."""

    def __init__(self, folder):
        self._folder = folder
        self._machines = []

    def __enter__(self):
        self._switch = Namespace()
        try:
            self._switch.shell(*(f"ip link add {b} up type bridge" for b in ("main", "other")))
        except OSError:
            self._switch.close()
            raise
        return self

    def __exit__(self, *_):
        for namespace in (*self._machines, self._switch):
            namespace.close()

    def machine(self, *, plugged_in=True):
        number = len(self._machines) + 1
        machine = Machine(self._switch, number, self._folder and self._folder / f"home{number}")
        self._machines.append(machine)
        if plugged_in:
            machine.plug_in("eth0", machine.ip, "main")
        return machine

    def drop_broadcasts(self):
        """As some access points do. ARP and multicast still pass."""
        self._switch.shell(
            "nft add table bridge lan",
            "nft add chain bridge lan forward '{ type filter hook forward priority 0; }'",
            "nft add rule bridge lan forward ether type ip ether daddr ff:ff:ff:ff:ff:ff drop",
        )

    def machines(self, count):
        return [self.machine() for _ in range(count)]


def sit_down(machines, *host_options, each=()):
    """The first machine hosts, and the others find it. Returns once all are dealt."""
    first, *others = machines
    players = [first.talong("host", *host_options, "--seats", len(machines), "--name", "P1", *each)]
    for number, machine in enumerate(others, 2):
        players.append(machine.talong("join", "--name", f"P{number}", *each))
    for player in players:
        player.wait_for("deal")
    return players
