"""Finds the laptop's addresses, with the one that phones are likeliest to reach first."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address

from msgspec import Struct
from PySide6.QtNetwork import QAbstractSocket, QNetworkInterface

_NOT_A_REAL_NETWORK = re.compile(
    r"vpn|tun|tap|^wg|wireguard|tailscale|zerotier|^zt|hamachi|^ppp|docker|^br-|veth|virbr|^lx[cd]|podman|^cni"
    r"|vmnet|vmware|vbox|virtualbox|hyper-v|wsl",
    re.IGNORECASE,
)


class Address(Struct, frozen=True):
    number: str
    network: str
    """The system's name for the network that it is on."""
    is_wifi: bool = False
    is_virtual: bool = False

    @property
    def is_this_laptop_only(self) -> bool:
        return IPv4Address(self.number).is_loopback


def ranked(addresses: Iterable[Address]) -> list[Address]:
    def drawbacks(address: Address) -> tuple[bool, ...]:
        number = IPv4Address(address.number)
        is_virtual = address.is_virtual or bool(_NOT_A_REAL_NETWORK.search(address.network))
        return number.is_loopback, is_virtual, number.is_link_local, not number.is_private, not address.is_wifi

    return sorted(addresses, key=drawbacks)


def own_addresses() -> list[Address]:
    flags, kinds, found = QNetworkInterface.InterfaceFlag, QNetworkInterface.InterfaceType, []
    for network in QNetworkInterface.allInterfaces():
        if not (network.flags() & flags.IsUp and network.flags() & flags.IsRunning):
            continue
        is_virtual = network.type() == kinds.Virtual or bool(network.flags() & flags.IsPointToPoint)
        for entry in network.addressEntries():
            if entry.ip().protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol:
                name = network.humanReadableName()
                found.append(Address(entry.ip().toString(), name, network.type() == kinds.Wifi, is_virtual))
    return ranked(found)
