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
cp -a "$system/etc" "$system/mnt/etc"
echo "127.0.0.1 localhost" > "$system/mnt/etc/hosts"
mount --bind "$system/mnt/etc" "$system/etc"
# Without winedbg, a process that crashes ends, and does not wait for a debugger.
exec chroot "$system" env -i -C "/mnt/my project" PATH=/usr/bin HOME=/tmp XDG_RUNTIME_DIR=/tmp LANG=C.UTF-8 \
  WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe=' \
  DENO_DIR='Z:\mnt\cache\deno' DENO_NO_UPDATE_CHECK=1 NO_COLOR=1 "$@"
