"""The typed compiler of users' code: from Python's syntax tree to LLVM IR. See docs/development.md."""
