# An image with Stemcall and its Java runtime. Your game goes into /game; docs/reference/package.md shows how.
FROM maven:3-eclipse-temurin-25 AS build
COPY . /src
RUN tar -xzf "$(/src/package)" -C /opt

FROM debian:stable-slim
COPY --from=build /opt/stemcall /opt/stemcall
RUN useradd --uid 10001 --user-group --create-home stemcall \
    && install -d -o stemcall -g stemcall /game /game/data
ENV PATH=/opt/stemcall/bin:$PATH STEMCALL_LISTEN_HOST=0.0.0.0
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /game
VOLUME /game/data
EXPOSE 7400
# No shell stands between the engine and Java, so SIGTERM reaches the host.
ENTRYPOINT ["stemcall"]
CMD ["run"]
