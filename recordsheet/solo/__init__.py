"""The solo opponent, which plays any side of any game from what that side may see."""
