# From the top of the repository: docker build -f deploy/Dockerfile -t parlor .

FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# The version is the checkout's tag or commit, unless --build-arg VERSION names one.
ARG VERSION=""
RUN version="${VERSION:-$(git describe --tags --always 2>/dev/null || true)}" \
    && CGO_ENABLED=0 go build -trimpath -buildvcs=false -ldflags "-s -w -X main.version=$version" -o /parlor ./cmd/parlor \
    && mkdir /empty /skeleton && mkdir -m 1777 /skeleton/tmp

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /parlor /usr/bin/parlor
COPY LICENSE /usr/share/doc/parlor/
# A new volume takes its owner from /data, and a tmpfs may take its mode from /tmp.
COPY --from=build --chown=65532:65532 /empty /data
COPY --from=build /skeleton /
USER 65532:65532
WORKDIR /data
VOLUME /data
ENV PARLOR_HTTP_ADDR=:9090
HEALTHCHECK --interval=30s --timeout=10s --start-period=1m CMD ["/usr/bin/parlor", "health"]
ENTRYPOINT ["/usr/bin/parlor"]
