"""What every family needs: checks on arguments, memory, threads, progress and slicing."""
