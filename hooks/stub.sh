#!/bin/sh
# gitcollab's hook, which also runs yours. `gitcollab uninstall` removes it.
. "${0%/*}/../hook.sh"
