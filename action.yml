name: flxgate
description: Checks what a change breaks in an Unreal Engine repository, and shows what it does to every asset.

inputs:
  comment:
    description: Whether to keep one comment on the pull request up to date. It needs `pull-requests` write permission.
    default: "false"
  checkout:
    description: Whether to check the repository out. A checkout of your own needs `fetch-depth` 0, and no LFS content.
    default: "true"
  token:
    description: The token for the checkout and the comment.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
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
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -P -m venv "$RUNNER_TEMP/flxgate"
        python="$RUNNER_TEMP/flxgate/bin/python"
        [ -e "$python" ] || python="$RUNNER_TEMP/flxgate/Scripts/python.exe"
        "$python" -P -m pip install --quiet "${GITHUB_ACTION_PATH}[usd]"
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
        TARGET_BRANCH: ${{ github.event.pull_request.base.ref }}
        BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
      run: bash "$GITHUB_ACTION_PATH/ci/check.sh"

    - if: ${{ !cancelled() && steps.check.outputs.has-run }}
      uses: actions/cache/save@v5
      with:
        path: .git/flxgate
        key: flxgate-${{ github.sha }}-${{ github.run_id }}-${{ github.run_attempt }}

    - if: ${{ !cancelled() && steps.check.outputs.has-run }}
      id: pages
      uses: actions/upload-artifact@v6
      with:
        name: flxgate
        path: ${{ runner.temp }}/flxgate-pages/
        overwrite: true

    - name: Comment on the pull request
      if: ${{ !cancelled() && steps.check.outputs.has-run && inputs.comment == 'true' && github.event.pull_request.number }}
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        TOKEN: ${{ inputs.token }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        PAGES_URL: ${{ steps.pages.outputs.artifact-url }}
      run: |
        "$PYTHON" -P "$GITHUB_ACTION_PATH/ci/comment.py" "$RUNNER_TEMP/flxgate-pages"
