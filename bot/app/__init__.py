"""The application layer: it carries out requests on stored tables, and knows nothing of Discord."""
