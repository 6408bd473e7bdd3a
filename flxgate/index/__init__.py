"""What each file declares and uses, read through the cache and the workers."""
