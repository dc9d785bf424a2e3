"""Sends only what has changed in a view, so that a shot costs no more in a large battle than in a small one."""

Patch = list[str | tuple[int, int]]
"""Each part is a new piece, or the start and the end of a run of the old view's pieces."""

_SHORTEST_WORTH_FINDING = 12


def pieces_of(view: str) -> list[str]:
    """Cut a view's JSON wherever an object begins. `page/link.js` joins the pieces again."""
    return view.split("{")


def patch_between(old: list[str], new: list[str]) -> Patch:
    places = {piece: place for place, piece in reversed(list(enumerate(old)))}
    patch: Patch = []
    for piece in new:
        last = patch[-1] if patch else ""
        if isinstance(last, tuple) and old[last[1] : last[1] + 1] == [piece]:
            patch[-1] = last[0], last[1] + 1
        elif piece in places and len(piece) >= _SHORTEST_WORTH_FINDING:
            patch.append((places[piece], places[piece] + 1))
        else:
            patch.append(piece)
    return patch
