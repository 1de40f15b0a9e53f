# The full image has the compiler that the SQLite driver needs where it has no prebuilt binary.
FROM node:24-bookworm AS build
WORKDIR /opt/stint
COPY . .
# Installing also builds.
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
COPY --from=build /opt/stint/package.json /opt/stint/LICENSE /opt/stint/
COPY --from=build /opt/stint/node_modules /opt/stint/node_modules
COPY --from=build /opt/stint/dist /opt/stint/dist
RUN ln -s /opt/stint/dist/server.js /usr/local/bin/stint && install -d -o node -g node -m 700 /data

ENV NODE_ENV=production HOST=0.0.0.0 PORT=4321 STINT_DATA_DIR=/data
USER node
WORKDIR /data
VOLUME /data
EXPOSE 4321
HEALTHCHECK --start-period=1m CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/health`).then(answer => process.exit(answer.ok ? 0 : 1))"]
CMD ["stint", "serve"]
