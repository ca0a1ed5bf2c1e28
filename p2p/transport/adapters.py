"""This machine's network adapters and their addresses, as the system lists them."""

import re
import socket
import sys
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network

from p2p.addresses import family, socket_address, without_zone

EVERYONE = "255.255.255.255"

_VPN = re.compile(
    r"u?tun|tap|wg|ppp|ipsec|zt|tailscale|nordlynx|.*(vpn|wireguard|zerotier)", re.IGNORECASE
)
_VIRTUAL = re.compile(
    r"docker|br-|virbr|lx[cd]br|podman|cni|bridge1|awdl|llw|vmnet|vboxnet|vmware|virtualbox"
    r"|vethernet",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Interface:
    """One address of one interface. `index` is the interface's number, given with IPv6 only."""

    name: str
    ip: str
    subnet: IPv4Network | IPv6Network
    up: bool
    index: int = 0
    point_to_point: bool = False

    @property
    def is_ipv6(self) -> bool:
        return self.subnet.version == 6

    @property
    def is_loopback(self) -> bool:
        return self.subnet.is_loopback or self.name == "lo0"  # macOS gives it fe80::1 as well

    @property
    def is_vpn(self) -> bool:
        return self.point_to_point or _VPN.match(self.name) is not None

    @property
    def is_virtual(self) -> bool:
        """Does its name say that it leads to containers or virtual machines?"""
        return _VIRTUAL.match(self.name) is not None

    @property
    def broadcast(self) -> str | None:
        """From the netmask, since the system's own figure is often unset."""
        has_one = not self.is_ipv6 and self.subnet.prefixlen < 31
        return str(self.subnet.broadcast_address) if has_one else None

    @property
    def targets(self) -> list[str]:
        """Where to send over IPv4 to reach everyone on this interface, and on no other."""
        own = [self.broadcast] if self.broadcast else []
        return own if self.is_loopback else [*own, EVERYONE]

    def is_beside(self, ip: str) -> bool:
        """Is that address on this subnet, and if it has a zone, on this very interface?"""
        bare, _, zone = ip.partition("%")
        return ip_address(bare) in self.subnet and zone in ("", str(self.index))


def interface_names() -> list[str]:
    import psutil

    return sorted(psutil.net_if_addrs())


def all_interfaces() -> list[Interface]:
    import psutil  # slow to import, and not needed for practice or to read a record

    try:
        stats = psutil.net_if_stats()
    except OSError:  # some virtual interfaces refuse the question
        stats = {}
    found, indexes = [], _indexes()
    for name, entries in psutil.net_if_addrs().items():
        up = name not in stats or stats[name].isup
        tunnel = name in stats and "pointopoint" in stats[name].flags
        for entry in entries:
            ip = without_zone(entry.address)
            if entry.family == socket.AF_INET:
                subnet = ip_network(f"{ip}/{entry.netmask or 32}", strict=False)
                found.append(Interface(name, ip, subnet, up, point_to_point=tunnel))
            elif entry.family == socket.AF_INET6 and (index := indexes.get(name)):
                subnet = ip_network(f"{ip}/{_prefix_length(ip, entry.netmask)}", strict=False)
                ip = f"{ip}%{index}" if subnet.is_link_local else ip
                found.append(Interface(name, ip, subnet, up and _is_ready(ip), index, tunnel))
    return found


def _indexes() -> dict[str, int]:
    if sys.platform == "win32":  # where `socket` knows interfaces by other names than psutil does
        import ifaddr

        return {ip.nice_name: each.index or 0 for each in ifaddr.get_adapters() for ip in each.ips}
    return {name: index for index, name in socket.if_nameindex()}


def _prefix_length(ipv6: str, netmask: str | None) -> int:
    """Windows gives no netmask for IPv6, where nearly every subnet has 64 bits."""
    if netmask:
        return int(ip_address(netmask)).bit_count()
    return 128 if ipv6 == "::1" else 64


def _is_ready(ip: str) -> bool:
    """A new IPv6 address is listed for a second or two before it can be used."""
    try:
        with socket.socket(family(ip), socket.SOCK_DGRAM) as probe:
            probe.bind(socket_address(ip, 0))
    except OSError:
        return False
    return True
