services:
  bot:
    build: .
    restart: unless-stopped
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
      SUPERDEAD_BACKUPS: ${SUPERDEAD_BACKUPS:-7}
      SUPERDEAD_LOG_LEVEL: ${SUPERDEAD_LOG_LEVEL:-INFO}
    logging:
      driver: local # it rotates, so the log can't fill the database's disk
    volumes:
      - data:/data

volumes:
  data:
