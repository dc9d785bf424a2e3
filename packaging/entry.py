"""Where the bundle starts."""

import sys

from recordsheet.cli import main

sys.exit(main())
