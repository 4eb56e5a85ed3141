# PUBLIC_ADDRESS=HOST docker compose -f deploy/compose.yaml up -d
name: handfast

services:
  server:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    image: handfast-server
    restart: unless-stopped
    ports:
      - "27614:27614/udp"
    # Each key of server.toml can be set like this one.
    environment:
      # In a container the server sees only an address that no player can reach.
      HANDFAST_SERVER_PUBLIC_ADDRESS: ${PUBLIC_ADDRESS:?set it to the name or address of this machine}
    volumes:
      - data:/var/lib/handfast
    healthcheck:
      test: ["CMD", "handfast-server", "admin", "status"]
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

volumes:
  data:
