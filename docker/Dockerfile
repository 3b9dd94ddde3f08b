# The dedicated server, the libraries that it loads and the browser client: no shell, no SDL.
# From the repository's root: docker build -f docker/Dockerfile -t breakout-server .
# To use a site that is already built, add: --build-context site=build-web/site
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS site-build
WORKDIR /source
# The compiler and the libraries take minutes, so a change to the game must not repeat them.
COPY scripts/packages.sh scripts/
COPY scripts/ports scripts/ports
RUN scripts/ports/build-libraries web
COPY . .
RUN scripts/build-web

FROM scratch AS site
COPY --from=site-build /source/build-web/site /

FROM ${BASE} AS build
RUN apt-get update && apt-get install --yes --no-install-recommends \
    cmake gcc libc6-dev ninja-build libcjson-dev libhttp-parser-dev libmbedtls-dev libmsgpack-dev \
    libsodium-dev libsqlite3-dev libutf8proc-dev libuv1-dev libwslay-dev pkgconf
COPY . /source
RUN cmake -S /source -B /build -G Ninja -DBREAKOUT_CLIENT=OFF -DBREAKOUT_TESTS=OFF \
        -DCMAKE_C_FLAGS="-fstack-protector-strong -D_FORTIFY_SOURCE=2" \
        -DCMAKE_EXE_LINKER_FLAGS="-Wl,-z,relro,-z,now" \
    && cmake --build /build --target breakout-server \
    && install -D --strip /build/bin/breakout-server /image/usr/bin/breakout-server \
    && install -D -m 644 /source/LICENSE /image/usr/share/doc/breakout/copyright \
    && for library in $(ldd /build/bin/breakout-server | grep -o '/[^ ]*'); do \
        package=$(dpkg --search "*/${library##*/}" | head -n 1 | cut -d : -f 1) \
        && cp --dereference --parents "$library" "/usr/share/doc/$package/copyright" /image \
        || exit 1; \
    done \
    && install -d -o 65532 -g 65532 /image/data

FROM scratch
# A fresh volume takes its owner from /data, so it needs no chown.
COPY --from=build /image /
COPY --from=site / /usr/share/breakout/web
USER 65532:65532
ENV BREAKOUT_DATA=/data BREAKOUT_HTTP=0.0.0.0:19761
VOLUME /data
EXPOSE 19760/udp 19760/tcp 19761/tcp
# Unless an image names its stop signal, Docker takes `kill -s HUP` for a stop, and does not restart
# the server after its next crash.
STOPSIGNAL SIGTERM
HEALTHCHECK --interval=30s --timeout=5s --start-period=5s \
    CMD ["/usr/bin/breakout-server", "--probe", "127.0.0.1"]
ENTRYPOINT ["/usr/bin/breakout-server"]
