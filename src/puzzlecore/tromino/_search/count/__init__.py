"""Count and sample the tilings of a narrow region, by the transfer-matrix method."""
