"""Measures what sharing costs. The phones are plain HTTP clients, in a process of their own, on loopback."""

import multiprocessing
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import windows
from phone_client import Client
from PySide6.QtCore import QEventLoop, QTimer

PHONES = {"Rebels": 4, "UN": 4, "Referee": 1, "Spectator": 3}
_FIRST_ATTACK = ([5, 3], [4, 6, 5], [23], [7])


def links_of(player):
    return {role.name: link for role, link in player.window.phones.start("127.0.0.1", 0).links().items()}


def running(work, *arguments):
    """Run the window's own event loop until the phones' process has done this."""
    loop, outcome = QEventLoop(), work(*arguments)
    timer = QTimer(interval=50, timeout=lambda: outcome.ready() and loop.quit())
    timer.start()
    loop.exec()
    return outcome.get()


def phones_process():
    return multiprocessing.get_context("spawn").Pool(1)


def settle(seconds=0.25):
    loop = QEventLoop()
    QTimer.singleShot(int(seconds * 1000), loop.quit)
    loop.exec()


def last_die_with_twelve(alone, shared, attack, times=21):
    """Give the processor's time and the clock's, with twelve phones and with none."""
    with phones_process() as process:
        process.apply_async(_watch, [links_of(shared)])
        while sum(shared.window.phones.sharing.table.here.values()) < sum(PHONES.values()):
            settle()
        runs = [
            (*windows.last_die(shared, attack, settle), *windows.last_die(alone, attack, settle)) for _ in range(times)
        ]
    return [statistics.median(column) for column in zip(*runs, strict=True)]


def _watch(links):
    def poll_for_ever(link):
        phone = Client(link)
        line = phone.connect()
        with suppress(OSError):
            while True:
                phone.poll(line)

    threads = [
        threading.Thread(target=poll_for_ever, args=[links[role]]) for role, n in PHONES.items() for _ in range(n)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def first_attacks(player, times):
    """Give the seconds from the last die on one phone to the result on the other, and the bytes sent for the shot."""
    with phones_process() as process:
        runs = running(process.apply_async, _first_attacks, [links_of(player), times])
    return [statistics.median(column) for column in zip(*runs, strict=True)]


def _first_attacks(links, times):
    rebels, un, runs = Client(links["Rebels"]), Client(links["UN"]), []
    referee = Client(links["Referee"])  # A side would need the other's consent to undo the shot.
    with ThreadPoolExecutor(1) as waiting:
        for _ in range(times):
            time.sleep(0.3)
            before = un.look()["overview"]["revision"]
            rebels.look()
            rebels.bytes_read = un.bytes_read = 0
            un.aim("Prescott B", "Mason #2")
            assert not un.go()
            for faces in _FIRST_ATTACK:
                rebels.poll()
                assert not un.answer(*faces)
            rebels.poll()
            shown = waiting.submit(_until_the_result, un, before)
            time.sleep(0.2)
            begun = time.perf_counter()
            assert not rebels.answer(5)
            runs.append((shown.result() - begun, rebels.bytes_read + un.bytes_read))
            assert not referee.send(do="undo", revision=referee.look()["overview"]["revision"])
    return runs


def _until_the_result(phone, before):
    while phone.poll()["overview"]["revision"] == before:
        pass
    return time.perf_counter()
