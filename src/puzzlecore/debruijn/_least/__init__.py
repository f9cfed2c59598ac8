"""The least de Bruijn sequence: writing it from Lyndon words, and finding windows in it."""
