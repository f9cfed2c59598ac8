"""What every kind of sequence and grid shares: alphabets, lengths, words, blocks and stretches."""
