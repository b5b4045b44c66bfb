# Node.js 24 has no image for 32-bit ARM, such as an older Raspberry Pi. Use 22 there.
ARG NODE_VERSION=24

FROM node:${NODE_VERSION}-slim AS build
WORKDIR /app
# The dependencies first, so that a change to the source does not fetch them again.
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:${NODE_VERSION}-slim
ENV NODE_ENV=production
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
# A new volume takes its owner from this folder, the only one here that the bot may write to.
RUN mkdir data && chown node:node data
VOLUME /app/data
# The image's user "node", by number, which is how Kubernetes can tell that it is not root.
USER 1000:1000
# Not through npm, so that a stop signal reaches the bot.
ENTRYPOINT ["node", "bin/tictactoe-bot.cjs"]
CMD ["start"]
