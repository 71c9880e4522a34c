"""The cards, numbers and choices of any game of the kit, as kernels. One compiled machine serves all games."""
