services:
  adjutant:
    build: .
    env_file: .env
    environment:
      ADJUTANT_DB: /data/adjutant.db
    volumes:
      - tables:/data
    # Docker backs off between restarts, which keeps a bad token from using up Discord's daily logins.
    restart: unless-stopped
    stop_grace_period: 30s
    logging:
      driver: local  # which rotates, unlike the default

volumes:
  tables:
