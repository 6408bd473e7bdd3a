#!/usr/bin/env bash
# The action's main step. It checks the change, describes it, and leaves the pages in $RUNNER_TEMP/flxgate-pages.
set -uo pipefail

flxgate() { "$PYTHON" -P -m flxgate "$@"; }
is_commit() { git cat-file -e "$1^{commit}" 2> /dev/null; }

pages="$RUNNER_TEMP/flxgate-pages"
mkdir -p "$pages"
touch "$pages/check.md" "$pages/changes.md"
echo "has-run=true" >> "$GITHUB_OUTPUT"

# A pull request's own record of its base can be older than the commit that it was merged with for this run.
if is_commit "refs/remotes/origin/$TARGET_BRANCH"; then BASE="refs/remotes/origin/$TARGET_BRANCH"; fi
if is_commit "$BASE"; then
    scope=(--since "$BASE" --fetch-lfs)
else
    # A first push or a forced one has nothing to compare with.
    BASE=""
    git lfs fetch
    scope=(--all)
fi

GITHUB_STEP_SUMMARY="$pages/check.md" flxgate check "${scope[@]}" --format github \
    --junit "$pages/flxgate.xml" --html "$pages/report.html"
status=$?

if [ -n "$BASE" ]; then
    # A file that cannot be read is named in the description, and the check has judged it already.
    flxgate diff "$BASE...HEAD" --fetch-lfs --format markdown --html "$pages/changes.html" > "$pages/changes.md" \
        || [ $? = 1 ] || status=2
fi

if [ "$status" = 1 ]; then
    # This reports every file that was not fetched, and leaves its exports alone.
    flxgate export --stage > /dev/null
    if ! git diff --cached --quiet; then
        git diff --cached --binary --no-textconv > "$pages/exports.patch"
        printf '\n<p>To mend the exports, download the artifact flxgate and run <code>git apply exports.patch</code>.</p>\n' \
            >> "$pages/check.md"
    fi
fi

for part in check changes; do cat "$pages/$part.md" && echo; done >> "$GITHUB_STEP_SUMMARY"
exit "$status"
