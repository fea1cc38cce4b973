"""What every layer shares: documents, errors, files, splits and metrics."""
