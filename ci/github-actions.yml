# Copy this to .github/workflows/flxgate.yml, and set the repository variable FLXGATE_SOURCE to where
# flxgate comes from, pinned to a commit: git+https://HOST/PATH/flxgate.git@COMMIT
name: flxgate

on:
  pull_request:
  # Rebases and cherry-picks run no hook, so pushes are checked too.
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      # The whole history, to find the merge base, but none of the LFS content.
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          lfs: false

      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      - name: Install flxgate
        env:
          FLXGATE_SOURCE: ${{ vars.FLXGATE_SOURCE }}
        run: python -P -m pip install "flxgate[usd] @ ${FLXGATE_SOURCE:?Set the repository variable FLXGATE_SOURCE}"

      # What flxgate has read of each package, so that it need not fetch the same content again.
      - uses: actions/cache@v5
        with:
          path: .git/flxgate
          key: flxgate-${{ github.sha }}
          restore-keys: flxgate-

      - name: Check what changed
        id: check
        env:
          BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
        run: |
          if git cat-file -e "$BASE^{commit}" 2> /dev/null; then
            scope=(--since "$BASE" --fetch-lfs)
          else
            # A first push or a forced one has nothing to compare with.
            git lfs fetch
            scope=(--all)
          fi
          flxgate check "${scope[@]}" --format github \
            --junit "$RUNNER_TEMP/report/flxgate.xml" --html "$RUNNER_TEMP/report/flxgate.html"

      - name: Regenerate stale exports
        if: ${{ failure() && steps.check.outcome == 'failure' }}
        run: |
          # This reports every file that was not fetched, and leaves its exports alone.
          flxgate export --stage > /dev/null || true
          if ! git diff --cached --quiet; then
            git diff --cached --binary --no-textconv > "$RUNNER_TEMP/exports.patch"
            echo "To mend the exports, download the artifact flxgate-exports and run \`git apply exports.patch\`." \
              >> "$GITHUB_STEP_SUMMARY"
          fi

      - uses: actions/upload-artifact@v4
        if: ${{ failure() }}
        with:
          name: flxgate-exports
          path: ${{ runner.temp }}/exports.patch
          if-no-files-found: ignore

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: flxgate-report
          path: ${{ runner.temp }}/report/
          if-no-files-found: ignore
