services:
  bot:
    build:
      context: .
      args:
        NODE_VERSION: ${NODE_VERSION:-24}
    # Docker restarts after any exit, so with a fault in the set-up, such as a wrong token, the bot waits instead.
    command: [start, --wait-on-fault]
    env_file: .env
    volumes:
      - data:/app/data
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Docker's default keeps a log for ever.
    logging:
      driver: local
    # For TRANSPORT=http, behind a proxy that speaks HTTPS:
    # ports: ['127.0.0.1:3000:3000']

volumes:
  data:
