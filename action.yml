name: flxgate
description: Checks what a change breaks in an Unreal Engine repository, and shows what it does to every asset.

inputs:
  comment:
    description: Whether to keep one comment on the pull request up to date. It needs `pull-requests` write permission.
    default: "false"
  checkout:
    description: Whether to check the repository out. A checkout of your own needs `fetch-depth` 0, and no LFS content.
    default: "true"
  label:
    description: What tells this job's artifact and comment from those of other jobs that use the action.
    default: ${{ toJSON(matrix) }}
  token:
    description: The token for the checkout and the comment.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - name: Name the artifact and the comment
      id: naming
      shell: bash
      env:
        LABEL: ${{ inputs.label }}
      run: |
        name=flxgate
        if [ "${LABEL:-null}" != null ]; then
          words=$(printf ' %s ' "${LABEL:0:80}" | LC_ALL=C tr -cs 'A-Za-z0-9' -)
          name="flxgate$words$(printf '%s %s' "$GITHUB_JOB" "$LABEL" | cksum | cut -d ' ' -f 1)"
        fi
        echo "name=$name" >> "$GITHUB_OUTPUT"

    # The whole history, to find the merge base, but none of the LFS content.
    - if: ${{ inputs.checkout == 'true' }}
      uses: actions/checkout@v5
      with:
        fetch-depth: 0
        lfs: false
        token: ${{ inputs.token }}

    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false

    - name: Install flxgate
      id: install
      shell: bash
      env:
        RUNNER_PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        source "$GITHUB_ACTION_PATH/ci/shared.sh"
        "$RUNNER_PYTHON" -P -m venv "$RUNNER_TEMP/flxgate"
        python="$RUNNER_TEMP/flxgate/bin/python"
        [ -e "$python" ] || python="$RUNNER_TEMP/flxgate/Scripts/python.exe"
        "$python" -P -m pip install --quiet "$GITHUB_ACTION_PATH"
        # usd-core has no wheel for some runners. There the check goes on, and names the geometry that it cannot read.
        if [ -n "$(git ls-files -- ':(icase)*.usd' ':(icase)*.usd[acz]')" ]; then
          "$python" -P -m pip install --quiet "${GITHUB_ACTION_PATH}[usd]" \
            || echo "::warning title=flxgate::usd-core could not be installed here, so no USD file can be read."
        fi
        echo "python=$python" >> "$GITHUB_OUTPUT"

    # What flxgate has read of each package, so that it need not fetch the same content again.
    - uses: actions/cache/restore@v5
      with:
        path: .git/flxgate
        key: flxgate-${{ github.sha }}
        restore-keys: flxgate-

    - name: Check the change, and describe it
      id: check
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        RUNNER_PYTHON: ${{ steps.python.outputs.python-path }}
        NAME: ${{ steps.naming.outputs.name }}
        TARGET_BRANCH: ${{ github.event.pull_request.base.ref }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        BEFORE: ${{ github.event.before }}
        FIRST_PUSHED: ${{ github.event.commits[0].id }}
        REF: ${{ github.ref }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: bash "$GITHUB_ACTION_PATH/ci/check.sh"

    - name: Say that there is no verdict
      if: ${{ always() && !steps.check.outputs.has-verdict }}
      shell: bash
      run: |
        source "$GITHUB_ACTION_PATH/ci/shared.sh"
        start_pages
        say_it_could_not_run "The checkout, the install or the check failed or was stopped. The log says which."
        write_summary

    - if: ${{ !cancelled() && steps.check.outputs.has-run }}
      uses: actions/cache/save@v5
      with:
        path: .git/flxgate
        key: flxgate-${{ github.sha }}-${{ github.run_id }}-${{ github.run_attempt }}-${{ steps.naming.outputs.name }}

    - if: ${{ !cancelled() && steps.check.outputs.has-run }}
      id: pages
      uses: actions/upload-artifact@v6
      with:
        name: ${{ steps.naming.outputs.name }}
        path: ${{ runner.temp }}/flxgate-pages/
        overwrite: true

    # Also when the check could not run, or an earlier pass would stand.
    - name: Comment on the pull request
      if: ${{ !cancelled() && steps.python.outputs.python-path && inputs.comment == 'true' && github.event.pull_request.number }}
      shell: bash
      env:
        RUNNER_PYTHON: ${{ steps.python.outputs.python-path }}
        NAME: ${{ steps.naming.outputs.name }}
        TOKEN: ${{ inputs.token }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        PAGES_URL: ${{ steps.pages.outputs.artifact-url }}
      run: |
        source "$GITHUB_ACTION_PATH/ci/shared.sh"
        "$RUNNER_PYTHON" -P "$GITHUB_ACTION_PATH/ci/comment.py" "$pages"
