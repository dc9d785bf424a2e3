name: Linux libraries
description: Installs the libraries that run.py lists, the fonts, and a screen for the tests of real keys.

runs:
  using: composite
  steps:
    - if: runner.os == 'Linux'
      shell: bash
      run: |
        read -ra libraries < <(python -c 'import run; print(*run.LIBRARIES.values())')
        sudo apt-get update -qq
        sudo apt-get install -y -qq --no-install-recommends "${libraries[@]}" \
          fonts-dejavu-core fonts-droid-fallback fonts-inter openbox x11-xkb-utils xdotool xvfb
