"""Reads the C++ that assets can depend on: what headers reflect, and what string literals name."""
