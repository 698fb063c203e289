"""Figure layout, and the canvases that figures are drawn on."""
