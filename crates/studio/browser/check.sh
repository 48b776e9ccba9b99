#!/usr/bin/env bash
# Lints the studio's page and the VS Code client and checks their types, then tries the studio in a real browser.
#
#     crates/studio/browser/check.sh target/debug/sabre [target/web/sabretache.html]
#
# With the single page, both forms are tried. CHROMIUM names a browser that is not on the PATH. Screenshots are left in screenshots/.
set -euo pipefail
SABRE=$(realpath "${1:?Give the path of the sabre program.}")
PAGE=${2:+$(realpath "$2")}
export SABRE PAGE
cd "$(dirname "$0")"

if [ -z "${CHROMIUM:-}" ] && ! command -v chromium >/dev/null; then
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium
fi
export CHROMIUM=${CHROMIUM:-$(command -v chromium)}

install() { npm ci --ignore-scripts --no-audit --no-fund --loglevel=error; }
(cd ../../../editors/vscode && install && npm test)
install
npx tsc
(cd ../../.. && crates/studio/browser/node_modules/.bin/oxlint --deny-warnings --ignore-pattern vendor benchmarks crates editors web)
node --test --test-reporter=spec --test-concurrency=2 tests/*.test.js
