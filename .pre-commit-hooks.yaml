# Each hook judges the whole index and takes no file names, so it also runs for deletions and merges.
- id: flxgate-export
  name: flxgate export
  description: Regenerates Blueprint exports and room JSON, and stops the commit if any changed.
  entry: flxgate-export
  language: python
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit]
  minimum_pre_commit_version: "3.2.0"

- id: flxgate-check
  name: flxgate check
  description: Refuses a commit that holds a stale export, a broken room or a missing asset. Changes nothing.
  entry: flxgate-check
  language: python
  always_run: true
  pass_filenames: false
  # The runner would hide the warnings of a hook that passes.
  verbose: true
  stages: [pre-commit, pre-merge-commit]
  minimum_pre_commit_version: "3.2.0"
