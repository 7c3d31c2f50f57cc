#!/usr/bin/env bash
# Installs the last commit into a new project as users do, and runs the demo, `serve` and the middleware there.
# It is apart from `npm test` because each install may compile SQLite. Run it under each Node that matters.
# Usage: test/package/install.sh tarball|git [npm install's flags, such as --omit=optional]
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
project=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null; wait; rm -rf "$project"' EXIT
cd "$project"
echo '{ "type": "module", "allowScripts": { "better-sqlite3": true } }' >package.json

source="git+file://$checkout"
if [ "$1" = tarball ]; then
  git clone -q "$checkout" clone
  (cd clone && npm ci --ignore-scripts >/dev/null && npm pack --pack-destination .. >/dev/null)
  source=$(ls ./desirepath-*.tgz)
fi
SECONDS=0
npm install "$source" "${@:2}"
echo "Installed in $SECONDS s: Node $(node -v), better-sqlite3 $(node -p 'require("better-sqlite3/package.json").version')"

# Starts a program, and sets $url to the address that it prints.
start() {
  "$@" >output 2>log &
  started+=($!)
  for _ in $(seq 600); do
    url=$(grep -om1 'http://127.0.0.1:[0-9]*' output) && return
    sleep 0.1
  done
  cat log && exit 1
}

expect_box() {
  for _ in $(seq 600); do
    curl -s "$url/desirepath/recommendations" -d "{\"url\": \"$site/\"}" | grep -q '"reason"' && echo "$1 shows a box" && return
    sleep 0.1
  done
  cat log && exit 1
}

start node_modules/.bin/desirepath demo --port 0
site=$url
expect_box "The demo"
start node_modules/.bin/desirepath serve --site "$site" --port 0
expect_box "serve"
start node --input-type=module -e "
  import { desirepath } from 'desirepath';
  import express from 'express';
  const app = express().use(await desirepath({ site: '$site', data: 'mounted' }));
  const server = app.listen(0, '127.0.0.1', () => console.log('http://127.0.0.1:' + server.address().port));"
expect_box "The middleware"
