"""The rules: small functions from models to findings."""
