"""What every kernel needs: the choice of instruction set, and a sink to write to."""
