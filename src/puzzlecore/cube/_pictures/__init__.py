"""Where faces lie in a picture, their colours, and the figures of guides and sheets."""
