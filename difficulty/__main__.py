"""`python -m difficulty` is the `difficulty` command."""

from difficulty.cli import main

if __name__ == "__main__":
    main()
