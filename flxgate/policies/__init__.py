"""A team's own rules: what is known of an asset, which assets a policy is about, and which of them break it."""
