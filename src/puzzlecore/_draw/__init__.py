"""What the pictures of every family share: colours, the PNG writer, and saving."""
