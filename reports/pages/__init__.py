"""A module for each page: it words that page's findings and picks its charts."""
