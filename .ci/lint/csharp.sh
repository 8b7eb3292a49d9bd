#!/usr/bin/env bash
# Layout, then the analyzers with warnings as errors, over the library and both plugins.
set -euo pipefail
cd "$(dirname "$0")/../.."
export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1

for folder in bridge-plugin/{dotnet,casualties} tests/support/{dotnet,casualties_game}; do
  dotnet format whitespace "$folder" --folder --verify-no-changes --exclude '**/obj/'
done
for project in dotnet/Tagalong casualties; do
  dotnet build "bridge-plugin/$project" -c Release --disable-build-servers --verbosity quiet
done
