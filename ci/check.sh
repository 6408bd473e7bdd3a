#!/usr/bin/env bash
# The action's main step. It checks the change, describes it, and leaves the pages in $RUNNER_TEMP/flxgate-pages.
set -uo pipefail
source "$GITHUB_ACTION_PATH/ci/shared.sh"
source "$GITHUB_ACTION_PATH/ci/base.sh"

flxgate() { "$PYTHON" -P -m flxgate "$@"; }

give_up() {
    say_it_could_not_run "$1"
    write_summary
    exit 2
}

start_pages
choose_base || give_up "$reason"
echo "$reason"
echo "has-run=true" >> "$GITHUB_OUTPUT"

if [ -n "$base" ]; then
    scope=(--since "$base" --fetch-lfs)
else
    # The check names each file that this fails to bring.
    git lfs fetch
    scope=(--all)
fi

GITHUB_STEP_SUMMARY="$pages/check.md" flxgate check "${scope[@]}" --format github \
    --junit "$pages/flxgate.xml" --html "$pages/report.html"
status=$?
[ -s "$pages/check.md" ] || give_up "The check ended with status $status and no verdict. The log may say why."
add_note "$reason"

if [ -n "$base" ] && [ "$status" != 2 ]; then
    # Status 1 is a file that cannot be read. The description names it, and the check has judged it already.
    flxgate diff "$base" HEAD --fetch-lfs --format markdown --html "$pages/changes.html" > "$pages/changes.md"
    if [ $? -gt 1 ]; then
        add_note "The job failed, as the changes to assets could not be described. The log says why."
        status=2
    fi
fi

if [ "$status" = 1 ]; then
    # This reports every file that was not fetched, and leaves its exports alone.
    flxgate export --stage > /dev/null
    if ! git diff --cached --quiet; then
        git diff --cached --binary --no-textconv > "$pages/exports.patch"
        add_note "To mend the exports, download the artifact $NAME and run <code>git apply exports.patch</code>."
    fi
fi

write_summary
exit "$status"
