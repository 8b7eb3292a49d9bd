#!/bin/sh
# enter.sh SYSTEM PROJECT CACHE PACKAGES [VARIABLE=VALUE...] COMMAND...
# Runs a command in a Debian system, from inside new namespaces. It changes nothing in that system.
set -eu
system=$1 project=$2 cache=$3 packages=$4
shift 4
ip link set lo up
mount --rbind /dev "$system/dev"
mount -t proc proc "$system/proc"
mount -t tmpfs tmp "$system/tmp"
mount -t tmpfs mnt "$system/mnt"
mkdir -p "$system/mnt/my project" "$system/mnt/cache" "$cache/deno/npm"
mount --bind -o ro "$project" "$system/mnt/my project"
mount --bind "$cache" "$system/mnt/cache"
mount --bind "$packages" "$system/mnt/cache/deno/npm"
exec chroot "$system" env -i -C "/mnt/my project" PATH=/usr/bin HOME=/tmp XDG_RUNTIME_DIR=/tmp LANG=C.UTF-8 \
  WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' \
  DENO_DIR='Z:\mnt\cache\deno' DENO_NO_UPDATE_CHECK=1 NO_COLOR=1 "$@"
