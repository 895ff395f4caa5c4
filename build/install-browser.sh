#!/bin/sh
# Makes sure that the browser tests find a Chromium and a Firefox on PATH.
set -eu

has() {
  for name in "$@"; do
    if command -v "$name" >/dev/null; then return 0; fi
  done
  return 1
}

missing=""
has chromium chromium-browser google-chrome || missing="chromium"
has firefox-esr firefox || missing="$missing firefox-esr"
[ -n "$missing" ] || exit 0

if ! has apt-get; then
  echo "The browser tests need these on PATH: $missing. Please install them." >&2
  exit 1
fi

sudo=$([ "$(id -u)" = 0 ] || echo sudo)
$sudo apt-get update -qq
# shellcheck disable=SC2086 # One word for each package.
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
  $missing fonts-dejavu-core
