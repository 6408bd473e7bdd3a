"""What a change starts from, which files it concerns, and which LFS content judging it needs."""
