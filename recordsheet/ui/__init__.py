"""The window, with a sub-package per game."""

import builtins

import PySide6.QtCore  # noqa: F401

# To offer `from __feature__ import snake_case`, which nothing here uses, PySide reads the source of every module that
# is imported after it. That slows the start by about a tenth.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
