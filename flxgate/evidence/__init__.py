"""Asks git, the disk and the readers for all that the rules will need, so that the rules need not."""
