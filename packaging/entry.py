"""Where the bundle's console program starts."""

import sys

from recordsheet.cli import main

sys.exit(main())
