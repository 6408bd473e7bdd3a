# `flxgate init --github` writes this to .github/workflows/flxgate.yml.
name: flxgate

on:
  pull_request:
  merge_group:
  # Rebases and cherry-picks run no hook, so pushes are checked too.
  push:
    branches: [main]

permissions:
  contents: read
  # pull-requests: write  # for the comment

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: OWNER/flxgate@v0.3.0 # flxgate
        with:
          comment: false
