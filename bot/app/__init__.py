"""The application layer: it carries out requests on stored tables, and knows nothing of Discord."""

import rules.catalog  # noqa: F401  # installs the games, before any table is loaded
