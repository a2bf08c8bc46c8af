FROM python:3.11-slim-bookworm AS base
# numba keys its cache by CPU, so compile for one that every host has.
ENV NUMBA_CPU_NAME=generic

FROM base AS build
COPY . /src
RUN sh /src/deploy/install.sh /opt/tagsense

FROM base
# The base image has no bytecode for the standard library, and a read-only root cannot gain any.
# A new volume takes its owner from the folder that it covers.
RUN python -m compileall -q -x '/(tests?|site-packages)/' /usr/local/lib/python3.11 \
    && useradd --uid 10001 --no-create-home --home-dir /tmp tagsense \
    && install -d -o tagsense /data /token
COPY --from=build /opt/tagsense /opt/tagsense
COPY --chmod=755 deploy/entrypoint.sh /entrypoint.sh
ENV PATH=/opt/tagsense/bin:$PATH \
    TAGSENSE_HOME=/data \
    IMAGE_KERNELS=/opt/tagsense/kernels \
    NUMBA_CACHE_DIR=/tmp/kernels
USER 10001
EXPOSE 50051
ENTRYPOINT ["/entrypoint.sh"]
