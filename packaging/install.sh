#!/bin/sh
# Puts Recordsheet in this user's applications menu, and has it open .battle files. The folder stays where it is.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}

mkdir -p "$data/applications" "$data/mime/packages" "$data/icons/hicolor/scalable/apps"
{
    grep -v '^Exec=' "$here/recordsheet.desktop"
    printf 'Exec="%s/recordsheet-window" %%f\n' "$here"
} > "$data/applications/recordsheet.desktop"
cp "$here/recordsheet-battle.xml" "$data/mime/packages/"
cp "$here/recordsheet.svg" "$data/icons/hicolor/scalable/apps/"
if command -v update-mime-database > /dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database > /dev/null; then update-desktop-database "$data/applications"; fi
echo "Recordsheet is in your applications menu."
