"""How the solo opponent plays Shellshock."""

from recordsheet.games.shellshock.solo.advice import ShellshockAdvice

SOLO = ShellshockAdvice()
