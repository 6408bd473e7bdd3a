"""What loads with what, which plugins and modules are on, and what the cook takes."""
