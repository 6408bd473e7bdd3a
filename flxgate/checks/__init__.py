"""The rules, which are pure functions from evidence to findings, and the judging of what they find."""
