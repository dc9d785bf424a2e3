"""Plays against Recordsheet in the real window."""

import time

from PySide6.QtWidgets import QApplication


def play_solo(player, title, side=None, temper=None):
    player.menu("File", "Play solo…")
    choices = player.top.list
    choices.setCurrentRow(next(row for row in range(choices.count()) if title in choices.item(row).text()))
    if side:
        player.choose("Your side", side)
    if temper:
        player.click(temper)
    player.click("Start")
    return card_of(player)


def card_of(player):
    """Wait until Recordsheet has finished thinking, and give its card if it has one."""
    deadline = time.monotonic() + 60
    while player.live.dealer.is_thinking:
        assert time.monotonic() < deadline
        QApplication.processEvents()
        time.sleep(0.002)
    player.settle()
    return player.live.dealer.card


def answer(player, place=0):
    """Acknowledge an order, or press the key that is written on one of a question's answers."""
    if card_of(player).go_on:
        player.type("\n")
    else:
        labels = [key.label for line in card_of(player).lines for key in line.keys]
        player.type(player.find(labels[place % len(labels)]).text()[-2].lower())
    return card_of(player)


def take_a_step(player, place=0):
    """Answer the card, or else do the least that the player's own go needs."""
    if card_of(player):
        answer(player, place)
    elif player.form.touched:
        player.type("\n")
    elif player.view.view.form == "pick" or (player.view.view.form == "move" and player.battle.to_move()):
        player.press("Ctrl+R")
    else:
        player.press("F8")
    return card_of(player)


def until_it_asks(player):
    for _ in range(100):
        if (card := card_of(player)) and any(line.label for line in card.lines):
            return card
        take_a_step(player)
    raise AssertionError("Recordsheet never asks what it can see")
