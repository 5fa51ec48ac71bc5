services:
  bot:
    build: .
    restart: unless-stopped
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
      SUPERDEAD_LOG_LEVEL: ${SUPERDEAD_LOG_LEVEL:-INFO}
    volumes:
      - data:/data

volumes:
  data:
