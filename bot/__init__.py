"""The running bot: its client, application layer and store."""
