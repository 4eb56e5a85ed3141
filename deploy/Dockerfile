# From the top of the repository: docker build -f deploy/Dockerfile -t handfast-server .

FROM debian:12-slim AS build
WORKDIR /src
COPY deploy/packages.txt deploy/setup.sh deploy/
RUN bash -c 'root=/src && . deploy/setup.sh && install_missing build package'
COPY . .
ARG CMAKE_FLAGS=
RUN cmake --preset server $CMAKE_FLAGS && cmake --build --preset server --target package

FROM debian:12-slim
COPY --from=build /src/build/server/handfast-server_*.deb /tmp/
# A fixed number, so that a volume stays its own from one image to the next.
RUN useradd --uid 10001 --user-group --home-dir /var/lib/handfast handfast \
 && apt-get update \
 && apt-get install -y --no-install-recommends /tmp/handfast-server_*.deb \
 && rm -rf /tmp/*.deb /var/lib/apt/lists/*
ENV XDG_DATA_HOME=/var/lib XDG_CACHE_HOME=/tmp
USER 10001:10001
VOLUME /var/lib/handfast
EXPOSE 27614/udp
ENTRYPOINT ["handfast-server"]
