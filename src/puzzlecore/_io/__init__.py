"""Getting data in and out: whole files, text in any encoding, digits, and arrays in pieces."""
