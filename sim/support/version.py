"""The package version, and where to find earlier ones."""

VERSION = "0.2.0"

# Several releases may share a version. The last of them plays the hands of them all.
_LAST_COMMITS = {"0.1.0": "fe13bd0"}


def release_of(version: str) -> str:
    """In words by which a user can find and install it."""
    if version in _LAST_COMMITS:
        return f"simcards {version} at commit {_LAST_COMMITS[version]}"
    if version == VERSION:
        return f"the checkout of simcards {version} that made it"
    return f"simcards {version}"
