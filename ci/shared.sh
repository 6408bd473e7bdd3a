# What the action's steps share.

pages="$RUNNER_TEMP/flxgate-pages"

# On Linux, setup-python's builds find their library only where GitHub's own runners keep it. Letting setup-python
# say where it is would also change the Python of every later step in the job.
if [ -n "${RUNNER_PYTHON:-}" ]; then
    export LD_LIBRARY_PATH="${RUNNER_PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
fi

start_pages() {
    rm -rf "$pages"
    mkdir -p "$pages"
    touch "$pages/check.md" "$pages/changes.md"
}

# Users' text, such as a branch's name, never goes through these two, which escape nothing.
add_note() {
    printf '\n<p>%s</p>\n' "$1" >> "$pages/check.md"
}

say_it_could_not_run() {
    printf '## flxgate\n\n<p><b>Could not run</b>, so nothing has passed.</p>\n\n<p>%s</p>\n' "$1" > "$pages/check.md"
    echo "::error title=flxgate::$1"
}

write_summary() {
    for part in check changes; do cat "$pages/$part.md" && echo; done >> "$GITHUB_STEP_SUMMARY"
    echo "has-verdict=true" >> "$GITHUB_OUTPUT"
}
