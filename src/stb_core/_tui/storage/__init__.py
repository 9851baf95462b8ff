"""What the app keeps between runs. docs/play.md describes the files."""
