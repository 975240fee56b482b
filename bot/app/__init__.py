"""The application layer: it carries out requests on stored tables, and knows nothing of Discord."""

import rules.catalog  # noqa: F401  # a stored table or request can name any game's classes
