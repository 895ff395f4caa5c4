#!/bin/sh
# Makes sure that the browser tests find a Chromium on PATH.
set -eu

for name in chromium chromium-browser google-chrome; do
  if command -v "$name" >/dev/null; then exit 0; fi
done

if ! command -v apt-get >/dev/null; then
  echo "The browser tests need chromium or google-chrome on PATH. Please install one." >&2
  exit 1
fi

sudo=$([ "$(id -u)" = 0 ] || echo sudo)
$sudo apt-get update -qq
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
  chromium fonts-dejavu-core
