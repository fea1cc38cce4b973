"""The teacher's and the editor's jobs: comparing versions, checking a test, auditing a book."""
