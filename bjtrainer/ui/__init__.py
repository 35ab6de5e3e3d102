"""Show and ask. The only package that imports Qt."""
