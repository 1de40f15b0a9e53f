# Stint on PostgreSQL. Put POSTGRES_PASSWORD, and any setting of docs/self-hosting.md, in a file named .env.
name: stint

services:
  stint:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    env_file:
      - path: .env
        required: false
    environment:
      HOST: 0.0.0.0
      PORT: 4321
      DATABASE_URL: postgres://stint@postgres/stint
      # Apart from the address, in which some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    ports:
      # For a reverse proxy on this machine. Without the address, anyone can reach it.
      - 127.0.0.1:4321:4321
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: stint
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the server that sets the database up does not answer.
      test: pg_isready --host 127.0.0.1 --username stint
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
