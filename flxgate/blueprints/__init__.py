"""What a Blueprint means, and the text it is exported as."""
