#!/usr/bin/env bash
# Layout, then the analyzers with warnings as errors, over the library and the BepInEx entry.
set -euo pipefail
cd "$(dirname "$0")/../.."
export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1

for folder in bridge-plugin/dotnet tests/support/dotnet; do
  dotnet format whitespace "$folder" --folder --verify-no-changes --exclude '**/obj/'
done
for project in Tagalong BepInEx; do
  dotnet build "bridge-plugin/dotnet/$project" -p:WithoutGame=true --disable-build-servers --verbosity quiet
done
