"""What differs between two versions of an asset, by identity and never by spelling or place."""
