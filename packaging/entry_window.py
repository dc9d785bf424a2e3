"""Where the bundle's windowed program starts."""

import sys

from recordsheet.cli import windowed_main

sys.exit(windowed_main())
