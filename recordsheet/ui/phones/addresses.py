"""Finds the laptop's addresses, with the one that phones are likeliest to reach first."""

import re
from collections.abc import Iterable
from ipaddress import ip_address, ip_network

from msgspec import Struct
from PySide6.QtNetwork import QNetworkAddressEntry, QNetworkInterface

_NOT_A_REAL_NETWORK = re.compile(
    r"vpn|tun|tap|^wg|wireguard|tailscale|zerotier|^zt|hamachi|^ppp|docker|^br-|veth|virbr|^lx[cd]|podman|^cni"
    r"|vmnet|vmware|vbox|virtualbox|hyper-v|wsl",
    re.IGNORECASE,
)
_OF_NO_USE_IN_A_LINK = [
    ip_network("192.0.0.0/29"),  # On a network with only IPv6, such as an iPhone's hotspot, each device has its own.
    ip_network("fe80::/10"),  # A link would have to name the phone's own network card.
    ip_network("::1/128"),  # 127.0.0.1 does the same.
]


class Address(Struct, frozen=True):
    number: str
    network: str
    """The system's name for the network that it is on."""
    is_wifi: bool = False
    is_virtual: bool = False
    is_temporary: bool = False
    """The system will soon replace it, as it does some IPv6 addresses."""

    @property
    def is_this_laptop_only(self) -> bool:
        return ip_address(self.number).is_loopback


def ranked(addresses: Iterable[Address]) -> list[Address]:
    """Leave out those that no phone could open, and put the likeliest first."""

    def is_of_use(address: Address) -> bool:
        return not any(ip_address(address.number) in network for network in _OF_NO_USE_IN_A_LINK)

    def drawbacks(address: Address) -> tuple[bool, ...]:
        number = ip_address(address.number)
        is_virtual = address.is_virtual or bool(_NOT_A_REAL_NETWORK.search(address.network))
        return (
            number.is_loopback,
            is_virtual,
            number.is_link_local,
            number.version == 6,
            not number.is_private,
            not address.is_wifi,
            address.is_temporary,
        )

    return sorted(filter(is_of_use, addresses), key=drawbacks)


def own_addresses() -> list[Address]:
    flags, kinds, found = QNetworkInterface.InterfaceFlag, QNetworkInterface.InterfaceType, []
    for network in QNetworkInterface.allInterfaces():
        if not (network.flags() & flags.IsUp and network.flags() & flags.IsRunning):
            continue
        is_virtual = network.type() == kinds.Virtual or bool(network.flags() & flags.IsPointToPoint)
        for entry in network.addressEntries():
            number, name = entry.ip().toString().partition("%")[0], network.humanReadableName()
            is_temporary = entry.dnsEligibility() == QNetworkAddressEntry.DnsEligibilityStatus.DnsIneligible
            found.append(Address(number, name, network.type() == kinds.Wifi, is_virtual, is_temporary))
    return ranked(found)
