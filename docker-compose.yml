# docker compose up -d                      One node on SQLite, on port 8000.
# docker compose --profile https up -d      The same behind Caddy. Set DOMAIN.
# docker compose --profile cluster up -d    Two nodes on PostgreSQL behind Caddy. Set DOMAIN and CLUSTER_PASSWORD.
#
# Variables go in a .env file beside this one: see docs/deployment.md.
name: showhands

x-node: &node
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536
  environment:
    SHOWHANDS_PUBLIC_URL: ${SHOWHANDS_PUBLIC_URL:-${DOMAIN:+https://${DOMAIN}}}
    SHOWHANDS_TRUSTED_PROXIES: ${SHOWHANDS_TRUSTED_PROXIES:-${DOMAIN:+172.30.87.200}}
    SHOWHANDS_RETENTION_DAYS: ${SHOWHANDS_RETENTION_DAYS:-}
    SHOWHANDS_LOG: ${SHOWHANDS_LOG:-json}
    SHOWHANDS_DATABASE_URL: ${CLUSTER_PASSWORD:+postgresql://showhands:${CLUSTER_PASSWORD}@postgres/showhands}
    SHOWHANDS_BUS_URL: ${CLUSTER_PASSWORD:+redis://:${CLUSTER_PASSWORD}@valkey}

services:
  showhands:
    <<: *node
    # With a domain, only Caddy faces the network.
    ports: ["${DOMAIN:+127.0.0.1:}8000:8000"]
    volumes: [data:/data, experiments:/data/experiments]
    depends_on:
      postgres: {condition: service_healthy, required: false}

  second:
    <<: *node
    profiles: [cluster]
    volumes: [second:/data, experiments:/data/experiments]
    depends_on:
      postgres: {condition: service_healthy}
      showhands: {condition: service_healthy}

  caddy:
    image: caddy:2
    profiles: [https, cluster]
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    ulimits:
      nofile: 65536
    networks:
      default:
        ipv4_address: 172.30.87.200
    configs:
      - {source: caddyfile, target: /etc/caddy/Caddyfile}
    volumes: [caddy:/data]

  # Without CLUSTER_PASSWORD it refuses to start, and with it the second node.
  postgres:
    image: postgres:17
    profiles: [cluster]
    restart: unless-stopped
    environment:
      POSTGRES_USER: showhands
      POSTGRES_PASSWORD: ${CLUSTER_PASSWORD:-}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, showhands]
      interval: 3s
      retries: 20

  valkey:
    image: valkey/valkey:8
    profiles: [cluster]
    restart: unless-stopped
    command: [valkey-server, --save, "", --requirepass, "${CLUSTER_PASSWORD:-}"]

configs:
  caddyfile:
    content: |
      {
        log {
          # These name students' addresses.
          exclude http.log.error http.stdlib http.handlers.reverse_proxy
        }
      }
      ${DOMAIN:-localhost} {
        header Strict-Transport-Security max-age=31536000
        reverse_proxy showhands:8000 ${CLUSTER_PASSWORD:+second:8000} {
          lb_policy least_conn
          lb_try_duration 5s
        }
      }

networks:
  default:
    ipam:
      # Caddy's address lies outside the range that is handed out, so only Caddy can have it.
      config: [{subnet: 172.30.87.0/24, ip_range: 172.30.87.0/25}]

volumes:
  data:
  experiments:
  second:
  caddy:
  postgres:
