"""Converts documents to terminal output, Markdown, PDF and SVG."""
