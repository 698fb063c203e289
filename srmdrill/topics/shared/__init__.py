"""Code that the kinds of several topics use."""
