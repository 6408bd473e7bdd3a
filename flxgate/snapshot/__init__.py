"""The files being judged, from the index or the working tree. Nothing else talks to git."""
