"""The page and the JSON API behind `difficulty serve`. They need the `web` extra."""
