"""What any family of tilings needs: masks and their files, tables of labels, and pictures."""
