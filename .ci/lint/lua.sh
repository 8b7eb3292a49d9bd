#!/usr/bin/env bash
# Lints the Luanti mod and the mods that its tests use.
set -euo pipefail
cd "$(dirname "$0")/../.."
luacheck --no-color --quiet --config bridge-plugin/luanti/.luacheckrc bridge-plugin/luanti tests/support/luanti_*/
