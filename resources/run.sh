#!/usr/bin/env bash
# Runs Logit Lab or its tests on a bare Linux machine, first installing whatever is missing.
#
#   bash resources/run.sh logitlab [ARGUMENTS]
#   bash resources/run.sh pytest [ARGUMENTS]
#   bash resources/run.sh setup      (system libraries and fonts only)
#   bash resources/run.sh tools [PACKAGES]   (those, uv, and any further system packages)
set -euo pipefail

case "${1:-}" in
  logitlab | pytest | setup | tools) ;;
  *) echo "usage: bash $0 logitlab|pytest|setup|tools [ARGUMENTS]" >&2; exit 2 ;;
esac
project=$(cd "$(dirname "$0")/.." && pwd)
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

if command -v apt-get >/dev/null; then
  wanted=(libegl1 libgl1 libfontconfig1 libdbus-1-3 libglib2.0-0 libx11-xcb1 libxkbcommon-x11-0
    libxcb-{cursor0,icccm4,image0,keysyms1,randr0,render-util0,render0,shape0,shm0,sync1,util1,xfixes0,xkb1}
    fonts-dejavu-core fonts-noto-cjk)
  # Newer releases add "t64" to some names.
  has() { [[ $(dpkg-query -Wf '${Status}\n' "$1" "$1t64" 2>/dev/null) == *"ok installed"* ]]; }
  install() { as_root apt-get update -qq && as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"; }
elif command -v dnf >/dev/null; then
  wanted=(mesa-libEGL mesa-libGL fontconfig dbus-libs glib2 libX11-xcb libxkbcommon-x11
    xcb-util-{cursor,wm,image,keysyms,renderutil} dejavu-sans-fonts google-noto-sans-cjk-fonts)
  has() { rpm -q "$1" >/dev/null; }
  install() { as_root dnf install -y "$@"; }
else
  echo "Neither apt nor dnf is here. If Qt names a missing library, install it by hand." >&2
  wanted=()
fi

own_uv="${XDG_CACHE_HOME:-$HOME/.cache}/logitlab/uv"
PATH="$own_uv/bin:$PATH:$HOME/.local/bin"
needs_uv() { [ "$1" != setup ] && ! uv --version >/dev/null 2>&1; }
if needs_uv "$1" && ! python3 -m pip --version >/dev/null 2>&1 && [ "${#wanted[@]}" -gt 0 ]; then
  wanted+=(python3-pip)
fi

if [ "$1" = tools ] && [ "${#wanted[@]}" -gt 0 ]; then wanted+=("${@:2}"); fi

missing=()
for package in "${wanted[@]}"; do has "$package" || missing+=("$package"); done
if [ "${#missing[@]}" -gt 0 ]; then
  echo "Installing system packages: ${missing[*]}" >&2
  install "${missing[@]}" >&2
fi
if needs_uv "$1"; then
  echo "Installing uv into $own_uv" >&2
  python3 -m pip install --quiet --upgrade --target "$own_uv" uv >&2
  hash -r
fi

case "$1" in
  logitlab) exec uv run --project "$project" "$@" ;;
  pytest) exec uv run --directory "$project" "$@" ;;
esac
